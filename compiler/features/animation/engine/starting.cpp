#include "compiler/features/animation/engine/starting.h"

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

namespace {

// Each animation's first step and, to tell where the last one ends, what would be the next one's.
Operand step_offsets(const Workbench& bench) {
    const Plan& plan = bench.plan;
    std::vector<int> offsets;
    offsets.reserve(plan.first_steps.size() + 1);
    for (const RowPlace first : plan.first_steps) offsets.push_back(first.index);
    if (plan.usage.asks_if_playing) offsets.push_back(plan.steps.back().place.index + 1);
    return add_lookup_table(bench.out, "offsets", as_operands(offsets));
}

Operand last_steps(const Workbench& bench) {
    std::vector<int> steps;
    steps.reserve(bench.plan.first_steps.size());
    for (std::size_t number = 0; number < bench.plan.first_steps.size(); ++number)
        steps.push_back(last_step_of(bench.plan, number));
    return add_lookup_table(bench.out, "last_steps", as_operands(steps));
}

}  // namespace

void start_clock(const Workbench& bench, const Argument& clock, bool has_ended) {
    if (!has_ended) {
        bench.out.emit(lda, immediate(bench.plan.is_simple() ? simple_clock::fresh : 0));
        bench.out.emit(sta, clock);
    } else if (bench.plan.is_simple()) {
        bench.out.emit(dec, clock);  // which sets `fresh`, among bits that don't count beside it
    }
}

void branch_if_playing(const Workbench& bench, const FamilyState& state, ir::BlockId to) {
    if (!bench.plan.is_simple()) state.test_flags(flag::goes_on);
    bench.out.emit(bench.plan.is_simple() ? lda : ora, state[Field::clock]);
    bench.out.branch(bne, to);
}

void write_start(const Workbench& bench, const FamilyState& state, bool has_ended) {
    Emitter& out = bench.out;
    const Plan& plan = bench.plan;
    const PackedTable& animations = bench.tables.animations;
    const auto copy = [&](Column column, Field field) {
        if (!state.has(field)) return;
        animations.load(out, column);
        out.emit(sta, state[field]);
    };
    const ir::Limit declared{.subject = ir::Limit::Subject::y,
                             .most = static_cast<int>(plan.library.animations.size()) - 1,
                             .message = "there is no animation number {}",
                             .hint = "animations are numbered from 0, in declared order"};
    if (plan.usage.runs_backwards) {
        animations.load(out, Column::start, &declared);
    } else {
        out.emit(lda, at_y(step_offsets(bench)));
        out.limit_last(declared);
    }
    out.emit(sta, state[Field::step]);
    start_clock(bench, state[Field::clock], has_ended);
    copy(Column::page, Field::page);
    copy(Column::passes, Field::passes);
    for (const Field option : {Field::play_speed, Field::play_then, Field::play_hold}) {
        if (!state.has(option)) continue;
        out.emit(lda, immediate(0));
        out.emit(sta, state[option]);
    }
    if (plan.is_simple()) {
        if (plan.usage.pauses) state.change_flags(and_, ~flag::paused);
    } else if (animations.varies(Column::flags)) {
        animations.load(out, Column::flags);
        state.store_flags(plan.lasting_flags());
    } else {
        if (plan.lasting_flags() != 0) state.test_flags(plan.lasting_flags());
        out.emit(plan.lasting_flags() != 0 ? ora : lda,
                 immediate(Operand::hex(start_flags(plan, *plan.usage.animations.begin()))));
        state.store_flags(0);
    }
}

void write_play(const Workbench& bench, const FamilyState& state) {
    Emitter& out = bench.out;
    const Plan& plan = bench.plan;
    const ir::BlockId starts = out.new_block();
    const ir::BlockId is_playing = out.new_block();
    const ir::BlockId may_be_playing = out.new_block();
    branch_if_playing(bench, state, may_be_playing);
    out.jump(starts);
    out.place(may_be_playing);
    if (plan.is_paged()) {
        bench.tables.animations.load(out, Column::page);
        out.emit(cmp, state[Field::page]);
        out.branch(bne, starts);
    }
    out.emit(lda, state[Field::step]);
    out.emit(cmp, at_y(step_offsets(bench)));
    out.branch(bcc, starts);
    if (plan.steps.size() < 0xFF) {
        out.emit(cmp, at_y(step_offsets(bench).plus(1)));
        out.branch(bcc, is_playing);
    } else {
        // The next offset may be on another page, or be 256.
        out.emit(lda, at_y(last_steps(bench)));
        out.emit(cmp, state[Field::step]);
        out.branch(bcs, is_playing);
    }
    out.place(starts);
    write_start(bench, state, false);
    out.place(is_playing);
}

}  // namespace woodgrain::compiler::animation
