// The code that finds which step follows which, on either kind of route. X selects the actor, and Y is its step.
#pragma once

#include "compiler/features/animation/engine/workbench.h"

namespace woodgrain::compiler::animation {

class Router {
public:
    Router(const Workbench& bench, const FamilyState& state)
        : bench_(bench), out_(bench.out), plan_(bench.plan), steps_(bench.tables.steps), state_(state) {}

    // Makes the next step the actor's. On a steered route, A must be the flags' `progress`.
    void advance();
    // Notes in the flags what will come after this step, and leaves them in A.
    void note_sequel();

private:
    void follow_fixed_route();
    void steer();
    void start_next_animation();
    void start_next_pass(ir::BlockId go_on, ir::BlockId store);
    void find_steered_sequel();
    // `write` must end its block.
    void branch_on_direction(const std::function<void(bool is_backwards)>& write);
    void load_animation();

    const Workbench& bench_;
    Emitter& out_;
    const Plan& plan_;
    const PackedTable& steps_;
    const FamilyState& state_;
};

}  // namespace woodgrain::compiler::animation
