#include "compiler/driver/preview.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/driver/back_end.h"
#include "compiler/driver/language.h"
#include "compiler/features/animation/animator.h"
#include "compiler/features/animation/show.h"
#include "compiler/features/maps/atlas.h"
#include "compiler/features/maps/tour.h"
#include "compiler/features/sound/jukebox.h"
#include "compiler/features/text/typesetter.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

[[noreturn]] void refuse_unknown(std::string_view kind, const std::string& name,
                                 std::span<const std::string_view> known, const std::string& path) {
    const std::string nearest = nearest_word(name, known);
    throw InputError(Diagnostic::about_file(
        path, fmt::format("there is no {} `{}`{}", kind, name, nearest.empty() ? "" : "; " + did_you_mean(nearest))));
}

std::vector<std::size_t> chosen_animations(const animation::Library& library, const std::string& path,
                                           const std::string& name) {
    if (library.animations.empty())
        throw InputError(Diagnostic::about_file(path, "this program declares no animation"));
    std::vector<std::size_t> chosen;
    for (std::size_t number = 0; number < library.animations.size(); ++number) {
        if (name.empty() || library.names.find(name) == number) chosen.push_back(number);
    }
    return chosen;
}

// The same program serves every animation, which reaches it as a checked library.
std::string stage_for(const Target& target) {
    return fmt::format(" set tv {}\n", target.tv_name()) + target.kernel->empty_stage(target) +
           " const noscore = 1\n play star 0\nmain\n COLUBK = $02 : COLUP0 = $0E : COLUP1 = $0E\n animate\n "
           "drawscreen\n goto main\n";
}

// Just before the `play`.
void place_sprite(Analysis& stage, int sprite, int x, int y) {
    auto play = std::ranges::find_if(stage.statements, [](const bound::Statement& statement) {
        return statement.as<bound::Extension>() != nullptr;
    });
    for (const auto& [axis, position] : {std::pair('x', x), {'y', y}}) {
        const Operand& variable = stage.symbols.get(fmt::format("player{}{}", sprite, axis), {}).operand;
        play = stage.statements.insert(play, {{}, bound::Assign{Value::load(variable), Value::constant(position)}});
    }
}

// Builds a small program that has just this feature. `adjust` may change it once it is analysed.
PreviewRom build_stage(const Word& name, int frames, std::string text, std::unique_ptr<Feature> feature,
                       const std::function<void(Analysis&)>& adjust = {}) {
    Language language{all_kernels()};
    language.features.push_back(std::move(feature));
    const FileReader no_files = [](const std::string& /*path*/) { return std::nullopt; };
    Messages messages;
    Analysis stage("preview.bas", std::move(text), AssemblyFiles(no_files, {}), std::move(language), messages);
    analyse(stage);
    if (adjust) adjust(stage);
    Result built;
    messages.attempt([&] { run_back_end(stage, {}, 0, built); });
    if (!built.succeeded) {
        throw InputError(name.span,
                         fmt::format("`{}` can't be previewed: {}", name.text, messages.sorted().at(0).message));
    }
    return {name.text, std::move(built.rom), built.cartridge, frames};
}

// The one with this name, or all of them. An animation comes first.
std::vector<PreviewRom> build_map_roms(const Analysis& analysis, const std::string& name) {
    const animation::Library& library = analysis.feature<animation::Animator>()->library();
    std::vector<PreviewRom> roms;
    if (name.empty() ? !library.animations.empty() : library.names.find(name).has_value()) return roms;
    for (const maps::Map& map : analysis.feature<maps::Atlas>()->maps()) {
        if (!name.empty() && map.name.text != name) continue;
        maps::Tour tour = maps::plan_tour(map, analysis.target.is_pal);
        roms.push_back(build_stage(map.name, tour.frames, std::move(tour.program), std::make_unique<maps::Atlas>(map)));
    }
    return roms;
}

PreviewRom build_preview_rom(animation::Show show, const Target& target) {
    const Word name = show.library.animations[0].name;
    const int sprite = show.library.actors[0].sprites[0];
    return build_stage(name, show.frames, stage_for(target),
                       std::make_unique<animation::Animator>(std::move(show.library)),
                       [&](Analysis& stage) { place_sprite(stage, sprite, show.x, show.y); });
}

std::vector<PreviewRom> build_sound_roms(const Analysis& analysis, const std::string& path, const std::string& name) {
    const sound::Catalogue& catalogue = analysis.feature<sound::Jukebox>()->catalogue();
    if (catalogue.names().empty())
        throw InputError(Diagnostic::about_file(path, "this program declares no sound or tune"));
    if (!name.empty() && catalogue.find(name) == nullptr)
        refuse_unknown("sound or tune", name, catalogue.names(), path);
    // With two banks, a tune has one to itself.
    const std::string stage =
        fmt::format(" set tv {}\n set romsize 8k\nmain\n drawscreen\n goto main\n bank 2\n", analysis.target.tv_name());
    std::vector<PreviewRom> roms;
    catalogue.for_each([&](const sound::Piece& piece) {
        if (!name.empty() && piece.name.text != name) return;
        roms.push_back(build_stage(piece.name, piece.frames, stage,
                                   std::make_unique<sound::Jukebox>(catalogue.only(piece.name.text))));
    });
    return roms;
}

// Its values show as 0, its computed colours as white on black, and a sheet's pictures in turn.
PreviewRom build_screen_rom(text::Screen screen, const Target& target) {
    constexpr int frames_a_picture = 8;
    int pictures = 1;
    for (const text::Screen::Item& item : screen.items) {
        if (const auto* figure = std::get_if<text::Figure>(&item.content))
            pictures = std::max(pictures, figure->picture_count());
    }
    const Word name = screen.name;
    const std::string stage = fmt::format(
        " set tv {0}\n set romsize 8kSC\n screen {1}\nend\nmain\n drawscreen {1}\n"
        " b = b + 1 : if b = {2} then b = 0 : a = a + 1\n goto main\n bank 2\n",
        target.tv_name(), name.text, frames_a_picture);
    screen.bank.reset();
    return build_stage(name, pictures * frames_a_picture, stage, std::make_unique<text::Typesetter>(std::move(screen)));
}

// Those with this name, or all of them. An animation of the same name comes first.
std::vector<PreviewRom> build_screen_roms(const Analysis& analysis, const std::string& name) {
    const animation::Library& library = analysis.feature<animation::Animator>()->library();
    std::vector<PreviewRom> roms;
    if (name.empty() ? !library.animations.empty() : library.names.find(name).has_value()) return roms;
    for (const text::Screen& screen : analysis.feature<text::Typesetter>()->screens()) {
        if (name.empty() || screen.name.text == name) roms.push_back(build_screen_rom(screen, analysis.target));
    }
    return roms;
}

// A name may be of any kind, so the nearest is sought among them all.
void check_is_declared(const Analysis& analysis, const std::string& path, const std::string& name) {
    const animation::Library& library = analysis.feature<animation::Animator>()->library();
    if (name.empty() || library.names.find(name)) return;
    std::vector<std::string_view> names = analysis.feature<sound::Jukebox>()->catalogue().names();
    for (const animation::Animation& each : library.animations) names.emplace_back(each.name.text);
    for (const text::Screen& each : analysis.feature<text::Typesetter>()->screens()) names.emplace_back(each.name.text);
    for (const maps::Map& each : analysis.feature<maps::Atlas>()->maps()) names.emplace_back(each.name.text);
    if (std::ranges::count(names, name) == 0) refuse_unknown("animation, screen, map or sound", name, names, path);
}

bool names_only_sound(const Analysis& analysis, const std::string& name) {
    const animation::Library& library = analysis.feature<animation::Animator>()->library();
    const sound::Catalogue& catalogue = analysis.feature<sound::Jukebox>()->catalogue();
    if (library.animations.empty()) return !catalogue.names().empty();
    return !library.names.find(name) && catalogue.find(name) != nullptr;
}

}  // namespace

Preview compile_preview(const std::string& path, const std::string& name, const Options& options, PreviewOf wanted) {
    Preview preview;
    Messages messages;
    messages.attempt([&] {
        const auto analysis = analyse_file(path, options, messages);
        if (messages.has_errors()) return;
        preview.is_pal = analysis->target.is_pal;
        if (wanted != PreviewOf::sounds) {
            check_is_declared(*analysis, path, name);
            preview.roms = build_screen_roms(*analysis, name);
            std::ranges::move(build_map_roms(*analysis, name), std::back_inserter(preview.roms));
        }
        if (!preview.roms.empty()) return;
        preview.is_heard =
            wanted == PreviewOf::sounds || (wanted == PreviewOf::either && names_only_sound(*analysis, name));
        if (preview.is_heard) {
            preview.roms = build_sound_roms(*analysis, path, name);
            return;
        }
        if (!name.empty() && names_only_sound(*analysis, name) &&
            analysis->feature<sound::Jukebox>()->catalogue().find(name) != nullptr)
            throw InputError(
                Diagnostic::about_file(path, fmt::format("`{}` is heard, not seen; write it to a `.wav` file", name)));
        const animation::Animator& animator = *analysis->feature<animation::Animator>();
        for (const std::size_t number : chosen_animations(animator.library(), path, name))
            preview.roms.push_back(build_preview_rom(plan_show(animator.library(), animator.usage(), *analysis, number),
                                                     analysis->target));
    });
    if (messages.has_errors()) preview.roms.clear();
    preview.diagnostics = messages.sorted();
    return preview;
}

}  // namespace woodgrain::compiler
