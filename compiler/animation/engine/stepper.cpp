#include "compiler/animation/engine/stepper.h"

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

Stepper::Stepper(Workbench& bench, Painter& painter, std::size_t member)
    : bench_(bench),
      painter_(painter),
      out_(bench.out),
      plan_(bench.plan),
      steps_(bench.tables.steps),
      animations_(bench.tables.animations),
      state_(plan_, out_, member) {}

void Stepper::note_page() {
    if (!plan_.is_paged()) return;
    out_.emit(lda, state_[Field::page]);
    out_.emit(sta, at(bench_.temps.step_page));
}

// Z tells that the actor has never played.
void Stepper::load_step() {
    note_page();
    out_.emit(ldy, state_[Field::step]);
}

void Stepper::set_mask(int flag_bit, const Operand& mask) {
    if (at(mask) == state_[Field::flags]) return;
    if (plan_.flags_are_flip()) {
        out_.emit(lda, state_[Field::flags]);
    } else {
        state_.test_flags(flag_bit);
    }
    if (!plan_.flags_are_flip() || plan_.usage.flips_by_variable) {
        const ir::BlockId is_clear = out_.new_block();
        out_.branch(beq, is_clear);
        out_.emit(lda, immediate(Operand::hex(0xFF)));
        out_.place(is_clear);
    }
    out_.emit(sta, at(mask));
}

void Stepper::select_sprite() {
    if (state_.is_shared()) {
        out_.emit(ldx, at(bench_.temps.sprite));
    } else if (painter_.needs_index()) {
        out_.emit(ldx, immediate(painter_.index_of(plan_.library.actors[state_.actors()[0]].sprites[0])));
    }
}

void Stepper::enter_simply(Exits exits) {
    const ir::BlockId entry = out_.new_block();
    out_.emit(lda, state_[Field::clock]);
    out_.branch(beq, exits.stopped);
    if (plan_.usage.pauses) {
        state_.test_flags(flag::paused);
        out_.branch(bne, exits.unchanged);
        out_.emit(lda, state_[Field::clock]);
    }
    out_.emit(dec, state_[Field::clock]);  // harmless if a step is due, since entering it sets the clock
    out_.emit(asl);                        // drops `goes_on`, and moves `fresh` to the sign
    out_.branch(bmi, entry);
    out_.branch(bne, exits.unchanged);
    if (steps_.has(Column::next)) {
        steps_.load(out_, Column::next);
        if (bench_.tables.next_is_relative) {
            out_.emit(clc);
            out_.emit(adc, state_[Field::step]);
        }
        out_.emit(tay);
    } else if (!bench_.tables.next_is_relative) {
        out_.emit(iny);
    }
    out_.emit(sty, state_[Field::step]);
    out_.place(entry);
    steps_.load(out_, Column::ticks);
    out_.emit(sta, state_[Field::clock]);
}

// `write` must end its block.
void Stepper::branch_on_direction(const std::function<void(bool)>& write) {
    if (!plan_.usage.runs_backwards) return write(false);
    const ir::BlockId backwards = out_.new_block();
    state_.test_flags(flag::backwards);
    out_.branch(bne, backwards);
    write(false);
    out_.place(backwards);
    write(true);
}

// From the step in Y to its animation in Y.
void Stepper::load_animation() {
    steps_.load(out_, Column::animation);
    out_.emit(tay);
}

void Stepper::load_passes() {
    if (state_.has(Field::passes)) return out_.emit(lda, state_[Field::passes]);
    animations_.load(out_, Column::passes);
}

// The last pass of an animation that is still playing can only have led to its `then`.
void Stepper::start_next_pass(ir::BlockId go_on, ir::BlockId store, ir::BlockId entry) {
    load_animation();
    if (animations_.has(Column::has_then)) {
        const ir::BlockId repeats = out_.new_block();
        load_passes();
        out_.emit(cmp, immediate(1));
        out_.branch(bne, repeats);
        animations_.load(out_, Column::then);
        out_.emit(tay);
        write_start();
        load_step();
        out_.jump(entry);
        out_.place(repeats);
    }
    if (state_.has(Field::passes)) {
        const ir::BlockId counted = out_.new_block();
        out_.emit(lda, state_[Field::passes]);
        out_.branch(beq, counted);
        out_.emit(dec, state_[Field::passes]);
        out_.place(counted);
    }
    if (plan_.usage.bounces) {
        const ir::BlockId rewinds = out_.new_block();
        state_.test_flags(flag::bounces);
        out_.branch(beq, rewinds);
        state_.change_flags(eor, flag::backwards);
        if (animations_.has(Column::has_one_step)) {
            animations_.load(out_, Column::has_one_step);
            out_.branch(bne, rewinds);
        }
        out_.emit(ldy, state_[Field::step]);
        out_.jump(go_on);
        out_.place(rewinds);
    }
    branch_on_direction([&](bool is_backwards) {
        animations_.load(out_, is_backwards ? Column::last : Column::first);
        out_.emit(tay);
        out_.jump(store);
    });
}

void Stepper::advance(ir::BlockId entry) {
    const ir::BlockId go_on = out_.new_block();
    const ir::BlockId pass_is_over = out_.new_block();
    const ir::BlockId store = out_.new_block();
    out_.place(go_on);
    branch_on_direction([&](bool is_backwards) {
        steps_.load(out_, is_backwards ? Column::is_first : Column::is_last);
        out_.branch(bne, pass_is_over);
        out_.emit(is_backwards ? dey : iny);
        out_.jump(store);
    });
    out_.place(pass_is_over);
    start_next_pass(go_on, store, entry);
    out_.place(store);
    out_.emit(sty, state_[Field::step]);
}

void Stepper::enter_fully(Exits exits) {
    const ir::BlockId entry = out_.new_block();
    out_.emit(lda, state_[Field::flags]);
    out_.branch(bpl, exits.stopped);
    if (plan_.usage.pauses) {
        out_.emit(asl);
        out_.branch(bmi, exits.unchanged);
    }
    out_.emit(lda, state_[Field::clock]);
    out_.branch(bne, exits.unchanged);
    state_.test_flags(flag::fresh);
    out_.branch(bne, entry);
    advance(entry);

    out_.place(entry);
    const ir::BlockId has_ticks = out_.new_block();
    if (state_.has(Field::speed)) {
        out_.emit(lda, state_[Field::speed]);
        out_.branch(bne, has_ticks);
    }
    steps_.load(out_, Column::ticks);
    out_.place(has_ticks);
    out_.emit(sta, state_[Field::clock]);
    if (plan_.usage.has_entry_handlers) state_.change_flags(ora, flag::entered);
}

// Leaves it in A.
void Stepper::choose_look(Column look, Column page) {
    if (bench_.looks.pages().count() > 1) {
        steps_.load(out_, page);
        out_.emit(sta, at(bench_.temps.look_page));
    }
    steps_.load(out_, look);
}

void Stepper::write_show() {
    const Temporaries& temps = bench_.temps;
    const ir::BlockId end = out_.new_block();
    const ir::BlockId unchanged = out_.new_block();
    const Exits exits{.stopped = bench_.tables.holds_pictures ? out_.new_block() : unchanged, .unchanged = unchanged};
    load_step();
    out_.branch(beq, end);
    if (plan_.usage.flips_x) set_mask(flag::flip_x, temps.mirror_mask);
    if (plan_.usage.flips_y) set_mask(flag::flip_y, temps.upside_down_mask);
    plan_.is_simple() ? enter_simply(exits) : enter_fully(exits);

    if (steps_.has(Column::dx) || steps_.has(Column::dy)) {
        if (plan_.usage.runs_backwards) set_mask(flag::backwards, temps.backwards_mask);
        Painter::Sprites movers;
        for (const std::size_t actor : state_.actors()) movers.insert(plan_.library.actors[actor].sprites[0]);
        if (state_.is_shared()) select_sprite();
        painter_.move(movers);
    }
    const ir::BlockId has_look = out_.new_block();
    if (bench_.tables.holds_pictures) {
        out_.jump(unchanged);
        out_.place(exits.stopped);
        choose_look(Column::held_look, Column::held_look_page);
        out_.jump(has_look);
    }
    out_.place(unchanged);
    if (bench_.tables.separate_looks) choose_look(Column::look, Column::look_page);
    out_.place(has_look);
    if (plan_.usage.flips_y) {
        out_.emit(sec);
        out_.emit(sbc, at(temps.upside_down_mask));  // on to its twin
    }
    if (bench_.tables.separate_looks) out_.emit(tay);
    select_sprite();
    painter_.draw();
    out_.place(end);
}

void Stepper::write_count() {
    const ir::BlockId goes_on = out_.new_block();
    const ir::BlockId pass_is_over = out_.new_block();
    const ir::BlockId loops = out_.new_block();
    const ir::BlockId is_done = out_.new_block();
    const auto report = [&](ir::BlockId block, Ending ending) {
        out_.place(block);
        if (plan_.usage.has_end_handlers) out_.emit(lda, immediate(static_cast<int>(ending)));
        out_.leave(plan_.usage.has_end_handlers);
    };
    out_.emit(lda, state_[Field::flags]);
    out_.branch(bpl, goes_on);
    if (plan_.usage.pauses) {
        out_.emit(asl);
        out_.branch(bmi, goes_on);
    }
    out_.emit(dec, state_[Field::clock]);
    out_.branch(bne, goes_on);
    state_.change_flags(and_, ~flag::fresh);
    load_step();
    branch_on_direction([&](bool is_backwards) {
        steps_.load(out_, is_backwards ? Column::is_first : Column::is_last);
        out_.branch(bne, pass_is_over, goes_on);
    });

    out_.place(pass_is_over);
    if (!state_.has(Field::passes) || animations_.has(Column::has_then)) load_animation();
    load_passes();
    out_.emit(cmp, immediate(1));
    out_.branch(bne, loops);
    if (animations_.has(Column::has_then)) {
        animations_.load(out_, Column::has_then);
        out_.branch(bne, is_done);
    }
    state_.change_flags(and_, ~flag::playing);
    report(is_done, Ending::done);
    report(loops, Ending::loop);
    report(goes_on, Ending::none);
}

// Each animation's first step and, to tell where the last one ends, what would be the next one's.
Operand Stepper::step_offsets() {
    std::vector<int> offsets;
    offsets.reserve(plan_.first_steps.size() + 1);
    for (const RowPlace first : plan_.first_steps) offsets.push_back(first.index);
    if (plan_.usage.asks_if_playing) offsets.push_back(plan_.steps.back().place.index + 1);
    return add_lookup_table(out_, "offsets", as_operands(offsets));
}

void Stepper::write_start() {
    const auto copy = [&](Column column, Field field) {
        if (!state_.has(field)) return;
        animations_.load(out_, column);
        out_.emit(sta, state_[field]);
    };
    if (plan_.usage.runs_backwards) {
        copy(Column::start, Field::step);
    } else {
        out_.emit(lda, at_y(step_offsets()));
        out_.emit(sta, state_[Field::step]);
    }
    out_.emit(lda, immediate(plan_.is_simple() ? simple_clock::fresh : 0));
    out_.emit(sta, state_[Field::clock]);
    if (plan_.is_simple()) {
        if (plan_.usage.pauses) state_.change_flags(and_, ~flag::paused);
        return;
    }
    copy(Column::page, Field::page);
    copy(Column::passes, Field::passes);
    animations_.load(out_, Column::flags);
    if (plan_.usage.flips_x || plan_.usage.flips_y) {
        out_.emit(eor, state_[Field::flags]);
        out_.emit(and_, immediate(Operand::hex(~flag::flips & 0xFF)));
        out_.emit(eor, state_[Field::flags]);
    }
    out_.emit(sta, state_[Field::flags]);
}

void Stepper::write_play() {
    const ir::BlockId starts = out_.new_block();
    const ir::BlockId is_playing = out_.new_block();
    out_.emit(lda, state_[plan_.is_simple() ? Field::clock : Field::flags]);
    out_.branch(plan_.is_simple() ? beq : bpl, starts);
    if (plan_.is_paged()) {
        animations_.load(out_, Column::page);
        out_.emit(cmp, state_[Field::page]);
        out_.branch(bne, starts);
    }
    out_.emit(lda, state_[Field::step]);
    out_.emit(cmp, at_y(step_offsets()));
    out_.branch(bcc, starts);
    if (plan_.steps.size() < 0xFF) {
        out_.emit(cmp, at_y(step_offsets().plus(1)));
        out_.branch(bcc, is_playing);
    } else {
        // The next offset may be on another page, or be 256.
        std::vector<int> last_steps;
        for (std::size_t number = 0; number < plan_.first_steps.size(); ++number)
            last_steps.push_back(last_step_of(plan_, number));
        out_.emit(lda, at_y(add_lookup_table(out_, "last_steps", as_operands(last_steps))));
        out_.emit(cmp, state_[Field::step]);
        out_.branch(bcs, is_playing);
    }
    out_.place(starts);
    write_start();
    out_.place(is_playing);
}

}  // namespace woodgrain::compiler::animation
