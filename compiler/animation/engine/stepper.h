// The half of the engine that deals with an actor's state: which step is due, and when. X selects the actor.
#pragma once

#include "compiler/animation/engine/painter.h"

namespace woodgrain::compiler::animation {

// What write_count() leaves in A, if any actor listens.
enum class Ending { none, loop, done };

class Stepper {
public:
    Stepper(Workbench& bench, Painter& painter, std::size_t member);

    const FamilyState& state() const { return state_; }

    // Enters the step that is due, if one is, and draws the first sprite, whose index must be in temps.sprite if the
    // family is shared. With simple timing, it also counts the tick.
    void write_show();
    // With full timing: counts the tick, ends the animation if that was its last, and returns.
    void write_count();
    // Makes the first step of animation Y due.
    void write_start();
    // The same, unless that animation is playing.
    void write_play();

private:
    struct Exits {
        ir::BlockId stopped;
        ir::BlockId unchanged;
    };

    void load_step();
    void note_page();
    void set_mask(int flag_bit, const Operand& mask);
    void select_sprite();
    void enter_simply(Exits exits);
    void enter_fully(Exits exits);
    void advance(ir::BlockId entry);
    void start_next_pass(ir::BlockId go_on, ir::BlockId store, ir::BlockId entry);
    void branch_on_direction(const std::function<void(bool is_backwards)>& write);
    void load_animation();
    void load_passes();
    void choose_look(Column look, Column page);
    Operand step_offsets();

    Workbench& bench_;
    Painter& painter_;
    Emitter& out_;
    const Plan& plan_;
    const PackedTable& steps_;
    const PackedTable& animations_;
    FamilyState state_;
};

}  // namespace woodgrain::compiler::animation
