// The half of the engine that deals with an actor's state: whether a step is due, and what it shows. X selects the
// actor.
#pragma once

#include "compiler/features/animation/engine/painter.h"
#include "compiler/features/animation/engine/router.h"

namespace woodgrain::compiler::animation {

class Stepper {
public:
    Stepper(Workbench& bench, Painter& painter, std::size_t actor);

    const FamilyState& state() const { return state_; }

    // Enters the step that is due, if one is, and draws the first sprite, whose index must be in temps.sprite if the
    // family is shared. Unless the plan counts last, it also counts the tick. An actor that takes turns is not drawn.
    void write_show();
    // Just draws an actor that takes turns. It must have played.
    void write_picture();

private:
    // For a tick that enters no step.
    struct Exits {
        ir::BlockId stopped;
        ir::BlockId paused;
        ir::BlockId running;
    };

    bool needs_flags() const;
    void copy_flags();
    void store_flags_copy();
    void select_sprite();
    bool hears_of_entry() const;
    void note_no_entry();
    void leave_if_paused(ir::BlockId exit);
    void enter_simply(Exits exits);
    void enter_fully(Exits exits);
    void wind_clock();
    void slow_down();
    void play_sound();
    void move();
    void run_on();
    void keep_picture(ir::BlockId redraw, ir::BlockId end);
    void choose_look(Column look, Column page);
    void choose_held_look(ir::BlockId has_look);
    void choose_variant(int flip, int rows);
    void draw_from(ir::BlockId step_in_y, ir::BlockId look_in_a);

    Workbench& bench_;
    Painter& painter_;
    Emitter& out_;
    const Plan& plan_;
    const PackedTable& steps_;
    FamilyState state_;
    Router router_;
};

}  // namespace woodgrain::compiler::animation
