// The code that finds which step follows which, on either kind of route. X selects the actor, and Y is its step.
#pragma once

#include "compiler/features/animation/engine/workbench.h"

namespace woodgrain::compiler::animation {

class Router {
public:
    Router(const Workbench& bench, const FamilyState& state)
        : bench_(bench), out_(bench.out), plan_(bench.plan), steps_(bench.tables.steps), state_(state) {}

    // With simple timing: makes the next step the actor's.
    void follow_fixed_route();
    // With full timing: makes the step that is due the actor's, and notes in the flags what will come after it.
    // Takes the flags in A, and leaves them there.
    void advance();

private:
    // Where steering goes on, in each direction.
    struct Ways {
        ir::BlockId forwards;
        ir::BlockId backwards;
    };

    Ways new_ways();
    // By the flags, which are in A if `has_flags`.
    void choose_way(Ways ways, bool has_flags);
    void steer();
    void start_next_animation();
    void start_next_pass(Ways onward, Ways arrived);
    void find_sequel(Ways arrived);
    void load_animation();

    const Workbench& bench_;
    Emitter& out_;
    const Plan& plan_;
    const PackedTable& steps_;
    const FamilyState& state_;
};

}  // namespace woodgrain::compiler::animation
