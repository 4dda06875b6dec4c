#include "compiler/features/animation/show.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace woodgrain::compiler::animation {
namespace {

constexpr int shortest_loop_frames = 120;
constexpr int frames_at_rest = 30;
constexpr std::uint8_t plain_colour = 0x0E;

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
        std::vector<int> sprites = library.actors[actor].sprites;
        sprites.resize(library.actors[actor].sprites_each());
        if (usage.actors[actor].animations.contains(tour.animations[0]) && sprites.size() >= count) return sprites;
    }
    std::vector<int> sprites(std::min<std::size_t>(count, target.kernel->facts.player_count));
    std::iota(sprites.begin(), sprites.end(), 0);
    return sprites;
}

// Only the tour's animations, without what the sprites can't show. A sheet without colours is made white.
Library library_for(const Library& whole, const Tour& tour, std::vector<int> sprites) {
    Library library{.sheets = whole.sheets};
    for (Sheet& sheet : library.sheets) {
        for (Picture& picture : sheet.pictures) {
            for (Strip& strip : picture) strip.colours.resize(strip.pixels.size(), plain_colour);
        }
    }
    for (const std::size_t number : tour.animations) {
        Animation& animation = library.animations.emplace_back(whole.animations[number]);
        animation.parts.resize(std::min(animation.parts.size(), sprites.size()));
        const auto sequel = std::ranges::find(tour.animations, animation.then);
        animation.then.reset();
        if (sequel != tour.animations.end())
            animation.then = static_cast<std::size_t>(sequel - tour.animations.begin());
    }
    library.actors.push_back({.name = {"star"}, .sprites = std::move(sprites), .is_whole = true});
    return library;
}

}  // namespace

Show plan_show(const Library& library, const Usage& usage, const CheckedProgram& program, std::size_t animation) {
    const Tour tour = plan_tour(library, animation);
    const Animation& first = library.animations[animation];
    const auto rows = static_cast<int>(library.sheets[first.sheet].pictures[first.steps[0].picture][0].pixels.size());
    // In the middle of the screen, with the picture's own height allowed for.
    const SpriteRules rules = program.target.kernel->sprite_rules(program);
    const int height = rules.screen_height;
    return {.library = library_for(library, tour, choose_sprites(library, usage, program.target, tour)),
            .x = tour.x.centred_start(9, 144),
            .y = rules.is_bottom_first ? tour.y.centred_start(std::min(rows + 2, height), height)
                                       : tour.y.centred_start(0, std::max(height - rows, 0)),
            .frames = tour.frames};
}

}  // namespace woodgrain::compiler::animation
