// What a program asks of its actors. The engine is made for just this, so that nothing else costs anything.
#pragma once

#include "compiler/features/animation/library.h"
#include "compiler/sema/analysis.h"

namespace woodgrain::compiler::animation {

struct ActorUsage {
    std::set<std::size_t> animations;  // that it may come to play
    bool is_animated = false;
    bool flips_x = false;
    bool flips_y = false;
    bool sets_speed = false;
    bool counts_passes = false;  // in RAM, as the animation alone can't tell how many are left
};

// Here directions and pass counts are those of `play` options. The plan adds the declared ones if it must.
struct Usage {
    std::vector<ActorUsage> actors;
    std::set<std::size_t> animations;  // that any actor may play
    bool flips_x = false;
    bool flips_y = false;
    bool flips_by_variable = false;  // so a flip may be set to any value
    bool pauses = false;
    bool runs_backwards = false;
    bool bounces = false;
    bool starts_midway = false;  // some `play` has `from`
    bool has_handlers = false;
    bool has_entry_handlers = false;
    bool asks_if_playing = false;  // some `play` must
    bool restarts = false;         // some `play` has options or `restart`
    bool animates_singly = false;  // some `animate` names its actor
    int animate_count = 0;
    std::optional<Bank> first_animate_bank;
    std::map<Bank, int> play_counts;
    // Those of an actor that is known not to be playing, which therefore need not ask.
    std::set<const ast::ActorCommand*> sure_starts;
};

// Reports a `play` of an unknown animation, or of one with too many parts.
Usage find_usage(const Analysis& analysis, const Library& library);

struct PropertyName {
    std::size_t actor = 0;
    std::string property;  // in lower case, unless it is a mark
};

// Nothing unless `name` is an actor's name, a dot and more.
std::optional<PropertyName> split_property(const Library& library, const Expr& name);

// The animation that a `play` names outright.
std::optional<std::size_t> fixed_animation(const CheckedProgram& checked, const Library& library, const Expr& expr);

}  // namespace woodgrain::compiler::animation
