#include "compiler/features/animation/engine/stepper.h"

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

Stepper::Stepper(Workbench& bench, Painter& painter, std::size_t member)
    : bench_(bench),
      painter_(painter),
      out_(bench.out),
      plan_(bench.plan),
      steps_(bench.tables.steps),
      state_(plan_, out_, member),
      router_(bench, state_) {}

void Stepper::copy_flags() {
    if (!bench_.copies_flags || (plan_.flip_flags() == 0 && !plan_.usage.pauses)) return;
    out_.emit(lda, state_[Field::flags]);
    if (plan_.flags_are_flip() && plan_.usage.flips_by_variable) {
        const ir::BlockId is_clear = out_.new_block();
        out_.branch(beq, is_clear);
        out_.emit(lda, immediate(Operand::hex(0xFF)));
        out_.place(is_clear);
    }
    out_.emit(sta, at(bench_.temps.flags));
}

void Stepper::select_sprite() {
    if (state_.is_shared()) {
        out_.emit(ldx, at(bench_.temps.sprite));
    } else if (painter_.needs_index()) {
        out_.emit(ldx, immediate(painter_.index_of(plan_.library.actors[state_.actors()[0]].sprites[0])));
    }
}

// Keeps A.
void Stepper::leave_if_paused(Exits exits) {
    if (!plan_.usage.pauses) return;
    out_.emit(bit, at(bench_.temps.flags));
    out_.branch(bvs, exits.unchanged);
}

void Stepper::enter_simply(Exits exits) {
    const ir::BlockId entry = out_.new_block();
    out_.emit(lda, state_[Field::clock]);
    out_.branch(beq, exits.stopped);
    leave_if_paused(exits);
    out_.emit(dec, state_[Field::clock]);  // harmless if a step is due, since entering it sets the clock
    out_.emit(asl);                        // drops `goes_on`, and moves `fresh` to the sign
    out_.branch(bmi, entry);
    out_.branch(bne, exits.unchanged);
    router_.advance();
    out_.place(entry);
    wind_clock();
}

void Stepper::enter_fully(Exits exits) {
    const ir::BlockId entry = out_.new_block();
    out_.emit(lda, state_[Field::clock]);
    out_.branch(bne, exits.uncounted);
    out_.emit(lda, state_[Field::flags]);
    out_.branch(bpl, exits.stopped);
    leave_if_paused(exits);
    if (plan_.usage.has_entry_handlers) out_.emit(sta, at(bench_.temps.flags_before_entry));
    out_.emit(and_, immediate(Operand::hex(flag::progress)));
    out_.branch(beq, entry);
    router_.advance();
    out_.place(entry);
    wind_clock();
    router_.note_sequel();
}

void Stepper::wind_clock() {
    const ir::BlockId has_ticks = out_.new_block();
    if (state_.has(Field::speed)) {
        out_.emit(lda, state_[Field::speed]);
        if (!plan_.usage.has_handlers) {  // less this tick, as in the table
            out_.emit(sec);
            out_.emit(sbc, immediate(1));
        }
        out_.branch(plan_.usage.has_handlers ? bne : bcs, has_ticks);
    }
    steps_.load(out_, Column::ticks);
    out_.place(has_ticks);
    out_.emit(sta, state_[Field::clock]);
}

void Stepper::move() {
    if (!steps_.has(Column::dx) && !steps_.has(Column::dy)) return;
    // The direction may have changed since the flags were copied. They are still in A.
    if (plan_.usage.runs_backwards && bench_.copies_flags) out_.emit(sta, at(bench_.temps.flags));
    Sprites movers;
    for (const std::size_t actor : state_.actors()) movers.insert(plan_.library.actors[actor].sprites[0]);
    if (state_.is_shared()) select_sprite();
    painter_.move(movers);
}

// Leaves it in A.
void Stepper::choose_look(Column look, Column page) {
    if (bench_.looks.pages().count() > 1) {
        steps_.load(out_, page);
        out_.emit(sta, at(bench_.temps.look_page));
    }
    steps_.load(out_, look);
}

// If the actor has that flip, Y goes on by that many looks.
void Stepper::choose_variant(int flip, int rows) {
    if (rows == 0) return;
    const ir::BlockId chosen = out_.new_block();
    out_.emit(lda, at(bench_.temps.flags));
    out_.emit(and_, immediate(flip));
    out_.branch(beq, chosen);
    for (int row = 0; row < rows; ++row) out_.emit(iny);
    out_.place(chosen);
}

void Stepper::write_show() {
    const Tables& tables = bench_.tables;
    const bool counts_apart = !plan_.is_simple() && !plan_.usage.has_handlers;
    const ir::BlockId end = out_.new_block();
    const ir::BlockId has_look = out_.new_block();
    const ir::BlockId unchanged = out_.new_block();
    const Exits exits{.stopped = tables.holds_pictures ? out_.new_block() : unchanged,
                      .uncounted = counts_apart ? out_.new_block() : unchanged,
                      .unchanged = unchanged};
    state_.load_step(bench_.temps.step_page);
    out_.branch(beq, end);
    copy_flags();
    plan_.is_simple() ? enter_simply(exits) : enter_fully(exits);
    move();
    out_.jump(unchanged);
    if (tables.holds_pictures) {
        out_.place(exits.stopped);
        choose_look(Column::held_look, Column::held_look_page);
        out_.jump(has_look);
    }
    if (counts_apart) {
        out_.place(exits.uncounted);
        leave_if_paused(exits);
        out_.emit(dec, state_[Field::clock]);
    }
    out_.place(unchanged);
    if (tables.separate_looks) choose_look(Column::look, Column::look_page);
    out_.place(has_look);
    if (tables.separate_looks) out_.emit(tay);
    choose_variant(flag::flip_y, plan_.usage.flips_y ? 1 : 0);
    choose_variant(flag::flip_x, bench_.looks.rows_to_mirrored());
    select_sprite();
    painter_.draw();
    out_.place(end);
}

}  // namespace woodgrain::compiler::animation
