#include "compiler/features/animation/engine/router.h"

#include "compiler/features/animation/engine/starting.h"

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

void Router::branch_on_direction(const std::function<void(bool)>& write) {
    if (!plan_.usage.runs_backwards) return write(false);
    const ir::BlockId forwards = out_.new_block();
    state_.test_flags(flag::backwards);
    out_.branch(beq, forwards);
    write(true);
    out_.place(forwards);
    write(false);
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
    load_animation();
    bench_.tables.animations.load(out_, Column::then);
    out_.emit(tay);
    write_start(bench_, state_, true);
    state_.load_step(bench_.temps.step_page);
}

void Router::start_next_pass(ir::BlockId go_on, ir::BlockId store) {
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
            out_.branch(bne, store);
        }
        out_.jump(go_on);
        out_.place(rewinds);
    }
    load_animation();
    branch_on_direction([&](bool is_backwards) {
        bench_.tables.animations.load(out_, is_backwards ? Column::last : Column::first);
        out_.emit(tay);
        out_.jump(store);
    });
}

void Router::steer() {
    const bool repeats = state_.has(Field::passes) || steps_.has(Column::loops);
    const ir::BlockId go_on = out_.new_block();
    const ir::BlockId store = out_.new_block();
    const ir::BlockId end = out_.new_block();
    if (steps_.has(Column::has_then)) {
        const ir::BlockId continues = out_.new_block();
        out_.emit(cmp, immediate(Operand::hex(flag::ends_pass)));
        out_.branch(bne, continues);
        start_next_animation();
        out_.jump(end);
        out_.place(continues);
    }
    if (repeats) {
        if (!steps_.has(Column::has_then)) out_.emit(cmp, immediate(Operand::hex(flag::ends_pass)));
        out_.branch(bcc, go_on);
        start_next_pass(go_on, store);
    }
    out_.place(go_on);
    out_.emit(iny);
    if (plan_.usage.runs_backwards) {
        state_.test_flags(flag::backwards);
        out_.branch(beq, store);
        out_.emit(dey);
        out_.emit(dey);
    }
    out_.place(store);
    out_.emit(sty, state_[Field::step]);
    out_.place(end);
}

void Router::advance() { plan_.is_steered() ? steer() : follow_fixed_route(); }

void Router::find_steered_sequel() {
    const ir::BlockId ends_pass = out_.new_block();
    const ir::BlockId next_step = out_.new_block();
    const ir::BlockId next_pass = out_.new_block();
    const ir::BlockId next_animation = out_.new_block();
    const ir::BlockId found = out_.new_block();
    const auto answer = [&](int flags) {
        out_.emit(lda, immediate(Operand::hex(flags)));
        out_.jump(found);
    };
    const auto branch_if = [&](Column column, ir::BlockId holds) {
        if (!steps_.has(column)) return;
        steps_.load(out_, column);
        out_.branch(bne, holds);
    };
    branch_on_direction([&](bool is_backwards) {
        steps_.load(out_, is_backwards ? Column::is_first : Column::is_last);
        out_.branch(beq, next_step, ends_pass);
    });
    out_.place(ends_pass);
    if (state_.has(Field::passes)) {
        out_.emit(lda, state_[Field::passes]);
        out_.emit(cmp, immediate(1));
        out_.branch(bne, next_pass);
    } else {
        branch_if(Column::loops, next_pass);
    }
    branch_if(Column::has_then, next_animation);
    answer(sequel::none);
    for (const auto& [block, flags] :
         {std::pair(next_animation, sequel::next_animation), std::pair(next_pass, sequel::next_pass),
          std::pair(next_step, sequel::next_step)}) {
        out_.place(block);
        answer(flags);
    }
    out_.place(found);
}

void Router::note_sequel() {
    plan_.is_steered() ? find_steered_sequel() : steps_.load(out_, Column::sequel);
    state_.store_flags(plan_.flip_flags() | (plan_.usage.runs_backwards ? flag::backwards | flag::bounces : 0));
}

}  // namespace woodgrain::compiler::animation
