// The half of the engine that deals with an actor's state: whether a step is due, and what it shows. X selects the
// actor.
#pragma once

#include "compiler/features/animation/engine/painter.h"
#include "compiler/features/animation/engine/router.h"

namespace woodgrain::compiler::animation {

class Stepper {
public:
    Stepper(Workbench& bench, Painter& painter, std::size_t member);

    const FamilyState& state() const { return state_; }

    // Enters the step that is due, if one is, and draws the first sprite, whose index must be in temps.sprite if the
    // family is shared. Unless the program has handlers, which must come first, it also counts the tick.
    void write_show();

private:
    // For a tick that enters no step.
    struct Exits {
        ir::BlockId stopped;
        ir::BlockId uncounted;
        ir::BlockId unchanged;
    };

    void copy_flags();
    void select_sprite();
    void leave_if_paused(Exits exits);
    void enter_simply(Exits exits);
    void enter_fully(Exits exits);
    void wind_clock();
    void move();
    void choose_variant(int flip, int rows);
    void choose_look(Column look, Column page);

    Workbench& bench_;
    Painter& painter_;
    Emitter& out_;
    const Plan& plan_;
    const PackedTable& steps_;
    FamilyState state_;
    Router router_;
};

}  // namespace woodgrain::compiler::animation
