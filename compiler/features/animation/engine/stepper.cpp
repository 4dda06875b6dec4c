#include "compiler/features/animation/engine/stepper.h"

#include <algorithm>

#include "compiler/features/animation/engine/starting.h"
#include "compiler/features/animation/step_sounds.h"

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

Stepper::Stepper(Workbench& bench, Painter& painter, std::size_t actor)
    : bench_(bench),
      painter_(painter),
      out_(bench.out),
      plan_(bench.plan),
      steps_(bench.tables.steps),
      state_(plan_, out_, actor),
      router_(bench, state_) {}

bool Stepper::needs_flags() const {
    return bench_.copies_flags && (plan_.flip_flags() != 0 || plan_.usage.pauses || plan_.usage.runs_backwards);
}

// From A. The processor's flags stay.
void Stepper::store_flags_copy() {
    if (needs_flags()) out_.emit(sta, at(bench_.temps.flags));
}

void Stepper::copy_flags() {
    if (!needs_flags()) return;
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

bool Stepper::hears_of_entry() const {
    return std::ranges::any_of(state_.actors(),
                               [&](std::size_t actor) { return plan_.library.actors[actor].hears_of_entry(); });
}

void Stepper::note_no_entry() {
    if (hears_of_entry()) out_.emit(lsr, at(bench_.temps.flags_before_entry));
}

// Keeps A.
void Stepper::leave_if_paused(ir::BlockId exit) {
    if (!plan_.usage.pauses) return;
    out_.emit(bit, at(bench_.temps.flags));
    out_.branch(bvs, exit);
}

void Stepper::enter_simply(Exits exits) {
    const ir::BlockId entry = out_.new_block();
    copy_flags();
    out_.emit(lda, state_[Field::clock]);
    out_.branch(beq, exits.stopped);
    leave_if_paused(exits.paused);
    out_.emit(dec, state_[Field::clock]);  // harmless if a step is due, since entering it sets the clock
    out_.emit(asl);                        // drops `goes_on`, and moves `fresh` to the sign
    out_.branch(bmi, entry);
    out_.branch(bne, exits.running);
    router_.follow_fixed_route();
    out_.place(entry);
    if (plan_.tracks_staleness()) state_.change_flags(and_, ~flag::stale);
}

// Each way out copies the flags for itself, as entering a step changes them.
void Stepper::enter_fully(Exits exits) {
    out_.emit(lda, state_[Field::clock]);
    out_.branch(bne, exits.running);
    out_.emit(lda, state_[Field::flags]);
    if (hears_of_entry()) out_.emit(sta, at(bench_.temps.flags_before_entry));
    out_.branch(bpl, exits.stopped);
    if (plan_.usage.pauses) store_flags_copy();
    leave_if_paused(exits.paused);
    router_.advance();
    store_flags_copy();
}

// `.speed` comes first, then a step's own, then that of the `play`, and last the animation's.
void Stepper::wind_clock() {
    const ir::BlockId has_ticks = out_.new_block();
    const ir::BlockId is_declared = out_.new_block();
    const auto take_unless_zero = [&](Field speed) {
        if (!state_.has(speed)) return;
        out_.emit(lda, state_[speed]);
        if (!plan_.counts_last()) {  // less this tick, as in the table
            out_.emit(sec);
            out_.emit(sbc, immediate(1));
        }
        out_.branch(plan_.counts_last() ? bne : bcs, has_ticks);
    };
    take_unless_zero(Field::speed);
    if (state_.has(Field::play_speed) && steps_.has(Column::has_own_speed)) {
        steps_.load(out_, Column::has_own_speed);
        out_.branch(bne, is_declared);
    }
    take_unless_zero(Field::play_speed);
    out_.place(is_declared);
    steps_.load(out_, Column::ticks);
    out_.place(has_ticks);
    out_.emit(sta, state_[Field::clock]);
    if (state_.has(Field::slow)) slow_down();
}

// Multiplies by adding. A carry is 256 ticks: one lap of 255, and one more that `adc #0` puts back.
void Stepper::slow_down() {
    const ir::BlockId loop = out_.new_block();
    const ir::BlockId is_added = out_.new_block();
    const ir::BlockId end = out_.new_block();
    if (state_.has(Field::laps)) {
        out_.emit(lda, immediate(0));
        out_.emit(sta, state_[Field::laps]);
    }
    out_.emit(lda, state_[Field::slow]);
    out_.branch(beq, end);
    out_.emit(sta, at(bench_.temps.count));
    out_.emit(lda, immediate(0));
    out_.emit(clc);
    out_.place(loop);
    out_.emit(adc, state_[Field::clock]);
    if (state_.has(Field::laps)) {
        out_.branch(bcc, is_added);
        out_.emit(inc, state_[Field::laps]);
        out_.emit(adc, immediate(0));
    }
    out_.place(is_added);
    out_.emit(dec, at(bench_.temps.count));
    out_.branch(bne, loop);
    out_.emit(sta, state_[Field::clock]);
    out_.place(end);
}

void Stepper::play_sound() {
    if (!steps_.has(Column::sound)) return;
    std::map<int, const bound::Extension*> cues;
    for (const StoredStep& stored : plan_.steps) {
        const Step& step = plan_[stored];
        if (step.sound) cues[cue_number(plan_.usage, step)] = &plan_.usage.cues.at(step.sound->text);
    }
    const ir::BlockId has_played = out_.new_block();
    const ir::BlockId end = out_.new_block();
    steps_.load(out_, Column::sound);
    out_.branch(beq, end);
    for (const auto& [number, cue] : cues) {
        const ir::BlockId next = out_.new_block();
        if (number != cues.rbegin()->first) {
            out_.emit(cmp, immediate(number));
            out_.branch(bne, next);
        }
        cue->lower(bench_.context);
        out_.jump(has_played);
        out_.place(next);
    }
    out_.place(has_played);
    out_.emit(ldy, state_[Field::step]);  // a cue keeps only X
    out_.place(end);
}

void Stepper::move() {
    if (!steps_.has(Column::dx) && !steps_.has(Column::dy)) return;
    if (plan_.leader().takes_turns()) return painter_.move(state_[Field::x], state_[Field::y]);
    Sprites movers;
    for (const std::size_t actor : state_.actors()) {
        for (const int sprite : plan_.library.actors[actor].sprites_of_part(0)) movers.insert(sprite);
    }
    if (state_.is_shared()) select_sprite();
    painter_.move(movers);
}

// In the middle of a step.
void Stepper::run_on() {
    if (plan_.is_simple()) return;
    copy_flags();
    note_no_entry();
    if (plan_.counts_last()) return;
    const ir::BlockId is_counted = out_.new_block();
    leave_if_paused(is_counted);
    out_.emit(dec, state_[Field::clock]);
    out_.place(is_counted);
}

void Stepper::keep_picture(ir::BlockId redraw, ir::BlockId end) {
    if (!plan_.keeps_pictures) return out_.jump(redraw);
    const ir::BlockId is_current = out_.new_block();
    if (plan_.tracks_staleness()) {
        out_.emit(lda, at(bench_.temps.flags));
        out_.emit(and_, immediate(flag::stale));
        out_.branch(beq, is_current);
        state_.change_flags(eor, flag::stale);
        out_.jump(redraw);
    }
    out_.place(is_current);
    select_sprite();
    painter_.restyle();
    out_.jump(end);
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

void Stepper::choose_held_look(ir::BlockId has_look) {
    if (state_.has(Field::play_hold)) {
        const ir::BlockId is_declared = out_.new_block();
        std::vector<int> indexes;
        std::vector<int> pages;
        for (const Ending& ending : plan_.usage.endings) {
            const RowPlace place = bench_.looks.place_of(ending.animation, ending.picture);
            indexes.push_back(place.index);
            pages.push_back(place.page);
        }
        out_.emit(lda, state_[Field::play_hold]);
        out_.branch(beq, is_declared);
        out_.emit(tay);
        if (bench_.looks.pages().count() > 1) {
            out_.emit(lda, at_y(add_lookup_table(out_, "ending_page", as_operands(pages)).plus(-1)));
            out_.emit(sta, at(bench_.temps.look_page));
        }
        out_.emit(lda, at_y(add_lookup_table(out_, "ending_picture", as_operands(indexes)).plus(-1)));
        out_.jump(has_look);
        out_.place(is_declared);
    }
    choose_look(Column::held_look, Column::held_look_page);
    out_.jump(has_look);
}

void Stepper::draw_from(ir::BlockId step_in_y, ir::BlockId look_in_a) {
    out_.place(step_in_y);
    if (bench_.tables.separate_looks) choose_look(Column::look, Column::look_page);
    out_.place(look_in_a);
    if (bench_.tables.separate_looks) out_.emit(tay);
    choose_variant(flag::flip_y, plan_.usage.flips_y ? 1 : 0);
    choose_variant(flag::flip_x, bench_.looks.rows_to_mirrored());
    select_sprite();
    painter_.draw();
}

void Stepper::write_show() {
    const bool draws = !plan_.leader().takes_turns();
    const ir::BlockId end = out_.new_block();
    const ir::BlockId has_look = out_.new_block();
    const ir::BlockId redraw = draws ? out_.new_block() : end;
    const ir::BlockId is_unplayed = out_.new_block();
    const ir::BlockId is_unchanged = out_.new_block();
    const Exits exits{out_.new_block(), out_.new_block(), out_.new_block()};
    state_.load_step(bench_.temps.step_page);
    out_.branch(beq, is_unplayed);
    plan_.is_simple() ? enter_simply(exits) : enter_fully(exits);
    wind_clock();
    play_sound();
    move();
    out_.jump(redraw);

    out_.place(is_unplayed);
    note_no_entry();
    out_.jump(end);
    // A `play` may have changed the step of one that is paused or stopped, so it is drawn afresh.
    out_.place(exits.paused);
    note_no_entry();
    out_.jump(redraw);
    out_.place(exits.stopped);
    if (!plan_.is_simple()) store_flags_copy();
    if (draws && plan_.holds_pictures()) {
        choose_held_look(has_look);
    } else {
        out_.jump(plan_.usage.stops ? redraw : is_unchanged);
    }
    out_.place(exits.running);
    run_on();
    out_.place(is_unchanged);
    keep_picture(redraw, end);
    if (draws) draw_from(redraw, has_look);
    out_.place(end);
}

void Stepper::write_picture() {
    const ir::BlockId is_playing = out_.new_block();
    const ir::BlockId has_look = out_.new_block();
    state_.load_step(bench_.temps.step_page);
    copy_flags();
    if (plan_.holds_pictures()) {
        branch_if_playing(bench_, state_, is_playing);
        choose_held_look(has_look);
    }
    draw_from(is_playing, has_look);
}

}  // namespace woodgrain::compiler::animation
