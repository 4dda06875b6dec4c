#include "compiler/driver/preview.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/driver/back_end.h"
#include "compiler/driver/language.h"
#include "compiler/features/animation/animator.h"
#include "compiler/features/animation/show.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

std::vector<std::size_t> chosen_animations(const animation::Library& library, const std::string& path,
                                           const std::string& name) {
    if (library.animations.empty())
        throw InputError(Diagnostic::about_file(path, "this program declares no animation"));
    std::vector<std::size_t> chosen;
    std::vector<std::string_view> names;
    for (const animation::Animation& each : library.animations) {
        if (name.empty() || library.names.find(name) == names.size()) chosen.push_back(names.size());
        names.emplace_back(each.name.text);
    }
    if (!chosen.empty()) return chosen;
    const std::string nearest = nearest_word(name, names);
    throw InputError(Diagnostic::about_file(
        path, fmt::format("there is no animation `{}`{}", name, nearest.empty() ? "" : "; " + did_you_mean(nearest))));
}

// The same program serves every animation, which reaches it as a checked library.
std::string stage_for(const Target& target) {
    return (target.is_pal ? " set tv pal\n" : "") + target.kernel->empty_stage(target) +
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

PreviewRom build_preview_rom(animation::Show show, const Target& target) {
    const Word name = show.library.animations[0].name;
    const int sprite = show.library.actors[0].sprites[0];
    Language language{all_kernels()};
    language.features.push_back(std::make_unique<animation::Animator>(std::move(show.library)));
    const FileReader no_files = [](const std::string& /*path*/) { return std::nullopt; };
    Messages messages;
    Analysis stage("preview.bas", stage_for(target), AssemblyFiles(no_files, {}), std::move(language), messages);
    analyse(stage);
    place_sprite(stage, sprite, show.x, show.y);
    Result built;
    messages.attempt([&] { run_back_end(stage, {}, built); });
    if (!built.succeeded) {
        throw InputError(name.span,
                         fmt::format("`{}` can't be previewed: {}", name.text, messages.sorted().at(0).message));
    }
    return {name.text, std::move(built.rom), built.cartridge, show.frames};
}

const animation::Plan& animation_plan(const Analysis& analysis) {
    for (const auto& feature : analysis.language.features) {
        if (const auto* animator = dynamic_cast<const animation::Animator*>(feature.get())) return animator->plan();
    }
    throw std::logic_error("the language has no animation");
}

}  // namespace

Preview compile_preview(const std::string& path, const std::string& animation, const Options& options) {
    Preview preview;
    Messages messages;
    messages.attempt([&] {
        const auto analysis = analyse_file(path, options, messages);
        if (messages.has_errors()) return;
        const animation::Plan& plan = animation_plan(*analysis);
        preview.is_pal = analysis->target.is_pal;
        for (const std::size_t number : chosen_animations(plan.library, path, animation))
            preview.roms.push_back(build_preview_rom(plan_show(plan, *analysis, number), analysis->target));
    });
    if (messages.has_errors()) preview.roms.clear();
    preview.diagnostics = messages.sorted();
    return preview;
}

}  // namespace woodgrain::compiler
