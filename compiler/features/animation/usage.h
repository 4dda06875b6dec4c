// What a program asks of its actors. The engine is made for just this, so that nothing else costs anything.
#pragma once

#include <algorithm>

#include "compiler/features/animation/library.h"
#include "compiler/sema/analysis.h"

namespace woodgrain::compiler::animation {

// A picture that `play … hold` names.
struct Ending {
    std::size_t animation = 0;
    int picture = 0;

    auto operator<=>(const Ending&) const = default;  // NOLINT(modernize-use-nullptr): misreads <=>
};

// Here directions and pass counts are those of `play` options. The plan adds the declared ones if it must.
struct ActorUsage {
    std::set<std::size_t> animations;  // that it may come to play
    std::set<Ending> endings;
    std::map<Bank, int> play_counts;
    std::optional<Span> first_play;
    std::optional<Span> first_contact;  // in `touches` or `hits`
    int most_slow = 0;                  // that `.slow` may be set to

    bool is_animated = false;
    bool is_animated_by_name = false;
    bool is_animated_by_index = false;
    bool has_handlers = false;
    bool flips_x = false;
    bool flips_y = false;
    bool flips_by_variable = false;  // so a flip may be set to any value
    bool pauses = false;
    bool stops = false;
    bool hides = false;
    bool sets_speed = false;
    bool sets_slow = false;
    bool asks_if_playing = false;  // some `play` must
    bool restarts = false;         // some `play` has options or `restart`
    bool starts_midway = false;    // some `play` has `from`
    bool runs_backwards = false;
    bool bounces = false;
    bool counts_passes = false;  // in RAM, as the animation alone can't tell how many are left
    bool replaces_hold = false;
    bool replaces_then = false;
    bool replaces_speed = false;

    bool steers() const { return runs_backwards || counts_passes || replaces_hold || replaces_then || replaces_speed; }
    void add(const ActorUsage& other);
};

// As an ActorUsage, it is the sum of its actors'.
struct Usage : ActorUsage {
    std::vector<ActorUsage> actors;
    std::map<std::string, bound::Extension> cues;  // the code that plays each sound of the steps
    std::map<Bank, int> statement_counts;
    int animate_count = 0;
    std::optional<Bank> first_animate_bank;
    bool order_can_be_seen = false;  // of the actors' ticks, by a handler
    bool holds_indexes = false;      // some property's index must be worked out just once
    // Those of an actor that is known not to be playing, which therefore need not ask.
    std::set<const ast::ActorCommand*> sure_starts;

    // As if the other actors did nothing.
    Usage among(std::span<const std::size_t> cast) const;
};

// Reports a `play` of an unknown animation, or of one with too many parts.
Usage find_usage(const Analysis& analysis, const Library& library);

}  // namespace woodgrain::compiler::animation
