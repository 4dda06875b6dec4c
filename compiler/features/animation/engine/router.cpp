#include "compiler/features/animation/engine/router.h"

#include "compiler/features/animation/engine/starting.h"

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

Router::Ways Router::new_ways() { return {out_.new_block(), out_.new_block()}; }

void Router::choose_way(Ways ways, bool has_flags) {
    if (!plan_.usage.runs_backwards) return out_.jump(ways.forwards);
    if (!has_flags) out_.emit(lda, state_[Field::flags]);
    out_.emit(and_, immediate(Operand::hex(flag::backwards)));
    out_.branch(beq, ways.forwards, ways.backwards);
}

// From the step in Y to its animation in Y.
void Router::load_animation() {
    steps_.load(out_, Column::animation);
    out_.emit(tay);
}

void Router::follow_fixed_route() {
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
}

void Router::start_next_animation() {
    const ir::BlockId is_chosen = out_.new_block();
    if (state_.has(Field::play_then)) {
        const ir::BlockId is_declared = out_.new_block();
        out_.emit(lda, state_[Field::play_then]);
        if (steps_.has(Column::has_then)) out_.branch(beq, is_declared);
        out_.emit(tay);
        out_.emit(dey);
        out_.jump(is_chosen);
        out_.place(is_declared);
    }
    if (steps_.has(Column::has_then)) {
        load_animation();
        bench_.tables.animations.load(out_, Column::then);
        out_.emit(tay);
    }
    out_.place(is_chosen);
    write_start(bench_, state_, true);
    state_.load_step(bench_.temps.step_page);
}

void Router::start_next_pass(Ways onward, Ways arrived) {
    if (state_.has(Field::passes)) {
        const ir::BlockId counted = out_.new_block();
        out_.emit(lda, state_[Field::passes]);
        out_.branch(beq, counted);
        out_.emit(dec, state_[Field::passes]);
        out_.place(counted);
    }
    if (plan_.usage.bounces) {
        static_assert(flag::bounces == 1);
        const ir::BlockId rewinds = out_.new_block();
        out_.emit(lda, state_[Field::flags]);
        out_.emit(lsr);
        out_.branch(bcc, rewinds);
        out_.emit(rol);
        out_.emit(eor, immediate(flag::backwards));
        out_.emit(sta, state_[Field::flags]);
        if (steps_.has(Column::is_alone)) {
            steps_.load(out_, Column::is_alone);
            out_.branch(bne, arrived.forwards);  // where it is the last step, as it is the other way
        }
        choose_way(onward, !steps_.has(Column::is_alone));
        out_.place(rewinds);
    }
    load_animation();
    const Ways rewinding = new_ways();
    const auto rewind = [&](ir::BlockId from, Column end, ir::BlockId to) {
        out_.place(from);
        bench_.tables.animations.load(out_, end);
        out_.emit(tay);
        out_.jump(to);
    };
    choose_way(rewinding, false);
    if (plan_.usage.runs_backwards) rewind(rewinding.backwards, Column::last, arrived.backwards);
    rewind(rewinding.forwards, Column::first, arrived.forwards);
}

// The direction is asked just once, since each way has its own code until the end of the pass has been looked for.
void Router::steer() {
    const bool has_then = steps_.has(Column::has_then) || state_.has(Field::play_then);
    const bool repeats = state_.has(Field::passes) || steps_.has(Column::loops);
    const ir::BlockId is_fresh = out_.new_block();
    const ir::BlockId goes_on = out_.new_block();
    const Ways onward = new_ways();
    const Ways arrived = new_ways();
    out_.branch(beq, is_fresh);
    if (has_then || repeats) out_.emit(cmp, immediate(Operand::hex(flag::ends_pass)));
    if (has_then) {
        const ir::BlockId continues = out_.new_block();
        out_.branch(bne, continues);
        start_next_animation();
        out_.jump(is_fresh);
        out_.place(continues);
    }
    if (repeats) {
        out_.branch(bcc, goes_on);
        start_next_pass(onward, arrived);
    } else {
        out_.jump(goes_on);
    }
    out_.place(is_fresh);
    choose_way(arrived, false);
    out_.place(goes_on);
    choose_way(onward, false);
    if (plan_.usage.runs_backwards) {
        out_.place(onward.backwards);
        out_.emit(dey);
        out_.jump(arrived.backwards);
    }
    out_.place(onward.forwards);
    out_.emit(iny);
    out_.jump(arrived.forwards);
    find_sequel(arrived);
}

void Router::find_sequel(Ways arrived) {
    const ir::BlockId ends_pass = out_.new_block();
    const ir::BlockId next_step = out_.new_block();
    const ir::BlockId next_pass = out_.new_block();
    const ir::BlockId next_animation = out_.new_block();
    const ir::BlockId found = out_.new_block();
    const auto arrive = [&](ir::BlockId way, Column is_at_end) {
        out_.place(way);
        out_.emit(sty, state_[Field::step]);
        steps_.load(out_, is_at_end);
        out_.branch(beq, next_step, ends_pass);
    };
    const auto answer = [&](int flags) {
        out_.emit(lda, immediate(Operand::hex(flags)));
        out_.jump(found);
    };
    const auto branch_if = [&](Column column, ir::BlockId holds) {
        if (!steps_.has(column)) return;
        steps_.load(out_, column);
        out_.branch(bne, holds);
    };
    arrive(arrived.forwards, Column::is_last);
    if (plan_.usage.runs_backwards) arrive(arrived.backwards, Column::is_first);
    out_.place(ends_pass);
    if (state_.has(Field::passes)) {
        out_.emit(lda, state_[Field::passes]);
        out_.emit(cmp, immediate(1));
        out_.branch(bne, next_pass);
    } else {
        branch_if(Column::loops, next_pass);
    }
    branch_if(Column::has_then, next_animation);
    if (state_.has(Field::play_then)) {
        out_.emit(lda, state_[Field::play_then]);
        out_.branch(bne, next_animation);
    }
    answer(sequel::none);
    for (const auto& [block, flags] :
         {std::pair(next_animation, sequel::next_animation), std::pair(next_pass, sequel::next_pass),
          std::pair(next_step, sequel::next_step)}) {
        out_.place(block);
        answer(flags);
    }
    out_.place(found);
}

void Router::advance() {
    out_.emit(and_, immediate(Operand::hex(flag::progress)));
    if (plan_.is_steered()) {
        steer();
    } else {
        const ir::BlockId is_fresh = out_.new_block();
        out_.branch(beq, is_fresh);
        follow_fixed_route();
        out_.place(is_fresh);
        steps_.load(out_, Column::sequel);
    }
    state_.store_flags(plan_.lasting_flags() | (plan_.usage.runs_backwards ? flag::backwards | flag::bounces : 0));
}

}  // namespace woodgrain::compiler::animation
