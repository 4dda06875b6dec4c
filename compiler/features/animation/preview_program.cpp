#include "compiler/features/animation/preview_program.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace woodgrain::compiler::animation {
namespace {

constexpr int shortest_loop_frames = 120;
constexpr int frames_at_rest = 30;
constexpr std::string_view plain_colour = "$0E";
constexpr std::string_view background_colour = "$02";  // so that black shows too

// How far one coordinate strays from where it starts.
struct Reach {
    int at = 0;
    int least = 0;
    int most = 0;

    void move(int by) {
        at += by;
        least = std::min(least, at);
        most = std::max(most, at);
    }
    int size() const { return most - least; }
    int centred_start(int low, int high) const { return std::clamp((low + high - least - most) / 2, low, high); }
};

struct Tour {
    std::vector<std::size_t> animations;
    int frames = 0;
    Reach x;
    Reach y;

    void add_pass(const Animation& animation, int pass) {
        for (const auto [number, is_backwards] : visits_of_pass(animation, pass)) {
            const Step& step = animation.steps[number];
            frames += step.ticks;
            x.move(is_backwards ? -step.dx : step.dx);
            y.move(is_backwards ? -step.dy : step.dy);
        }
    }

    // Whole rounds of a loop, for two seconds or until one more would leave the screen.
    void add_loop(const Animation& animation) {
        for (int pass = 0, start = frames; frames - start < shortest_loop_frames; pass += animation.bounces ? 2 : 1) {
            Tour longer = *this;
            longer.add_pass(animation, pass);
            if (animation.bounces) longer.add_pass(animation, pass + 1);
            if (pass > 0 && (longer.x.size() > 130 || longer.y.size() > 70)) return;
            *this = longer;
        }
    }
};

Tour plan_tour(const Library& library, std::size_t first) {
    Tour tour;
    for (std::optional<std::size_t> next = first; next && std::ranges::count(tour.animations, *next) == 0;) {
        const Animation& animation = library.animations[*next];
        tour.animations.push_back(*next);
        if (animation.passes == for_ever) {
            tour.add_loop(animation);
            break;
        }
        for (int pass = 0; pass < animation.passes && tour.frames < longest_preview; ++pass)
            tour.add_pass(animation, pass);
        next = animation.then;
        if (!next) tour.frames += frames_at_rest;
    }
    tour.frames = std::min(tour.frames, longest_preview);
    return tour;
}

// Those of an actor that plays it in the game, since a kernel treats its sprites differently.
std::vector<int> choose_sprites(const Library& library, const Usage& usage, const Target& target, const Tour& tour) {
    std::size_t count = 1;
    for (const std::size_t animation : tour.animations)
        count = std::max(count, library.animations[animation].parts.size());
    for (std::size_t actor = 0; actor < library.actors.size(); ++actor) {
        const std::vector<int>& sprites = library.actors[actor].sprites;
        if (usage.actors[actor].animations.contains(tour.animations[0]) && sprites.size() >= count) return sprites;
    }
    std::vector<int> sprites(std::min<std::size_t>(count, target.kernel->player_count));
    std::iota(sprites.begin(), sprites.end(), 0);
    return sprites;
}

// A step's strips, one for each part, are written out one after another, so that part N is simply `plus N`.
std::string write_animation(const Library& library, std::size_t number, std::size_t sprite_count, bool has_sequel) {
    const Animation& animation = library.animations[number];
    const std::span parts = std::span(animation.parts).first(std::min(animation.parts.size(), sprite_count));
    std::string sheet = fmt::format(" sheet sheet{}\n", number);
    int written = 0;
    const auto write_pose = [&](int picture) {
        for (const Part& part : parts) {
            const Strip& strip = library.sheets[animation.sheet].pictures[picture + part.plus][part.strip];
            for (std::size_t row = 0; row < strip.pixels.size(); ++row) {
                const std::string colour =
                    strip.colours.empty() ? std::string(plain_colour) : std::to_string(strip.colours[row]);
                sheet += fmt::format(" %{:08b} {}\n", strip.pixels[row], colour);
            }
            sheet += "\n";
        }
        return std::exchange(written, written + static_cast<int>(parts.size()));
    };
    std::string text = fmt::format(" animation shown{0} of sheet{0} {1}{2}{3}", number,
                                   animation.passes == for_ever ? "loop" : fmt::format("times {}", animation.passes),
                                   animation.bounces ? " bounce" : "", animation.reverses ? " reverse" : "");
    if (animation.hold) text += fmt::format(" hold {}", write_pose(*animation.hold));
    if (animation.then && has_sequel) text += fmt::format(" then shown{}", *animation.then);
    text += "\n";
    for (std::size_t part = 1; part < parts.size(); ++part) {
        text += fmt::format(" part {},{} plus {}{}{}\n", parts[part].dx, parts[part].dy, part,
                            parts[part].flips_x ? " flipx" : "", parts[part].flips_y ? " flipy" : "");
    }
    for (const Step& step : animation.steps) {
        text += fmt::format(" {} move {},{} speed {}\n", write_pose(step.picture), step.dx, step.dy, step.ticks);
    }
    return sheet + "end\n" + text + "end\n";
}

std::string write_settings(const Target& target) {
    std::string text = target.is_pal ? " set tv pal\n const noscore = 1\n" : " const noscore = 1\n";
    if (target.kernel->kind == KernelKind::dpc_plus) {
        return text + fmt::format(" set kernel DPC+\n goto begin bank2\n bank 2\nbegin\n bkcolors:\n {}\nend\n",
                                  background_colour);
    }
    text += " set romsize 8k\n";
    if (target.kernel->kind == KernelKind::multisprite) {
        text += " set kernel multisprite\n";
        for (int sprite = 0; sprite < target.kernel->player_count; ++sprite)
            text += fmt::format(" player{}y = 100\n", sprite);
        return text + fmt::format(" _COLUP1 = {0} : COLUP2 = {0} : COLUP3 = {0} : COLUP4 = {0} : COLUP5 = {0}\n",
                                  plain_colour);
    }
    if (target.has("player1colors"))
        text += target.has("playercolors") ? " set kernel_options playercolors player1colors\n"
                                           : " set kernel_options player1colors\n";
    return text + " player0y = 200 : player1y = 200\n";
}

// In the middle of the screen, with the picture's own height allowed for.
int start_y(const Target& target, const Tour& tour, int rows) {
    switch (target.kernel->kind) {
        case KernelKind::standard: return tour.y.centred_start(std::min(rows + 2, 88), 88);
        case KernelKind::multisprite: return tour.y.centred_start(std::min(rows + 2, 84), 84);
        default: return tour.y.centred_start(0, std::max(175 - rows, 0));
    }
}

}  // namespace

PreviewProgram write_preview_program(const Library& library, const Usage& usage, const Target& target,
                                     std::size_t animation) {
    const Tour tour = plan_tour(library, animation);
    const std::vector<int> sprites = choose_sprites(library, usage, target, tour);
    std::string text = write_settings(target) + " actor star on ";
    for (const int sprite : sprites) text += fmt::format("player{}{}", sprite, sprite == sprites.back() ? "\n" : ", ");

    const Animation& first = library.animations[animation];
    const auto rows = static_cast<int>(library.sheets[first.sheet].pictures[first.steps[0].picture][0].pixels.size());
    text += fmt::format(" player{0}x = {1} : player{0}y = {2}\n", sprites[0], tour.x.centred_start(9, 144),
                        start_y(target, tour, rows));
    const std::string from = first.skipped_steps > 0 ? fmt::format(" from {}", visits_of_pass(first, 0)[0].number) : "";
    text += fmt::format(
        " play star shown{0}{3}\nmain\n COLUBK = {1} : COLUP0 = {2} : COLUP1 = {2}\n animate\n drawscreen\n goto "
        "main\n",
        animation, background_colour, plain_colour, from);
    for (const std::size_t each : tour.animations) {
        text += write_animation(library, each, sprites.size(), library.animations[each].passes != for_ever);
    }
    return {text, tour.frames};
}

}  // namespace woodgrain::compiler::animation
