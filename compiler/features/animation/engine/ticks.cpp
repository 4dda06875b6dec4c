#include "compiler/features/animation/engine/ticks.h"

#include <algorithm>

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

// Code that draws can be written only once.
void Ticks::run_once_or_call(const std::string& name, const std::function<void()>& write) {
    if (plan_.usage.animate_count == 1 && out_.bank() == bench_.bank) return write();
    out_.call(bench_.routine(name, [&] {
        write();
        out_.leave();
    }));
}

// If nothing can see their order, the loop may count down through the sprites.
bool Ticks::can_loop_over_actors() const {
    if (plan_.leader().is_array || plan_.counts_last() || plan_.usage.is_animated_by_name || plan_.families.size() != 1)
        return false;
    const auto has_one_sprite = [&](std::size_t actor) { return plan_.library.actors[actor].sprites.size() == 1; };
    return (plan_.cast.size() == 1 || !plan_.usage.order_can_be_seen) &&
           painter_.index_of(*painter_.sprites().rbegin()) + 1 == std::ssize(plan_.cast) &&
           std::ranges::all_of(plan_.cast, has_one_sprite);
}

void Ticks::loop_over_actors() {
    Stepper stepper(bench_, painter_, plan_.cast[0]);
    const FamilyState& state = stepper.state();
    if (!state.is_shared()) return stepper.write_show();
    std::vector<int> offsets(state.actors().size());
    for (const std::size_t actor : state.actors())
        offsets[painter_.index_of(plan_.library.actors[actor].sprites[0])] = state.offset_of(actor);

    const ir::BlockId loop = out_.new_block();
    out_.emit(ldy, immediate(static_cast<int>(offsets.size()) - 1));
    out_.place(loop);
    out_.emit(sty, at(bench_.temps.sprite));
    out_.emit(ldx, at_y(add_lookup_table(out_, "actor_offsets", as_operands(offsets))));
    stepper.write_show();
    out_.emit(ldy, at(bench_.temps.sprite));
    out_.emit(dey);
    out_.branch(bpl, loop);
}

// Counting down is quicker, but handlers would see it.
void Ticks::loop_over_members(const std::function<void()>& write) {
    const bool counts_up = plan_.usage.has_handlers;
    const ir::BlockId loop = out_.new_block();
    out_.emit(ldx, immediate(counts_up ? 0 : plan_.leader().count - 1));
    out_.place(loop);
    out_.emit(stx, at(bench_.temps.member));
    write();
    out_.emit(ldx, at(bench_.temps.member));
    out_.emit(counts_up ? inx : dex);
    if (counts_up) out_.emit(cpx, immediate(plan_.leader().count));
    out_.branch(counts_up ? bne : bpl, loop);
}

void Ticks::show(const Member& member, bool is_in_line) {
    Stepper stepper(bench_, painter_, member.actor);
    const FamilyState& state = stepper.state();
    const bool passes_sprite =
        state.is_shared() && !plan_.leader().takes_turns() && bench_.temps.sprite != bench_.temps.member;
    const auto write = [&] {
        if (passes_sprite) out_.emit(sta, at(bench_.temps.sprite));
        stepper.write_show();
    };
    if (passes_sprite) bench_.context.values.load_a(painter_.sprite_index(member, 0));
    state.select(member, bench_.context.values);
    if (is_in_line) return write();
    out_.call(bench_.routine(state.routine_name("show"), [&] {
        write();
        out_.leave();
    }));
}

void Ticks::only_if(const Value& condition, ir::BlockId otherwise) {
    const ir::BlockId holds = out_.new_block();
    bench_.context.values.branch(condition, holds, otherwise);
    out_.place(holds);
}

// A holds the flags as they were before the step was entered. `play` and `stop` zero the clock, which a step that has
// just been entered never leaves at zero.
void Ticks::call_entry_handlers(const Member& member, ir::BlockId end) {
    for (const Handler& handler : plan_.library.actors[member.actor].handlers) {
        if (!handler.follows_entry()) continue;
        const ir::BlockId next = out_.new_block();
        if (handler.event == Handler::Event::change) {  // which comes first
            out_.emit(and_, immediate(Operand::hex(flag::continues)));
            out_.branch(bne, next);
        }
        if (handler.event == Handler::Event::mark)
            only_if(bench_.queries.step_has_mark(member, handler.name.text), next);
        out_.call(bench_.context.label_block(handler.symbol));
        only_if(plan_.field(member, Field::clock), end);
        out_.place(next);
    }
}

void Ticks::count(const Member& member, ir::BlockId end) {
    ValueCode& values = bench_.context.values;
    if (plan_.usage.pauses) only_if(Value::inverse(bench_.queries.flag(member, flag::paused)), end);
    values.step(plan_.field(member, Field::clock), false);
    const std::vector<Handler>& handlers = plan_.library.actors[member.actor].handlers;
    const bool hears_of_end = !std::ranges::all_of(handlers, &Handler::follows_entry);
    const bool has_laps = plan_.states[member.actor].has(Field::laps);
    if (hears_of_end || has_laps) out_.branch(bne, end);
    if (has_laps) {
        const ir::BlockId has_run_out = out_.new_block();
        only_if(plan_.field(member, Field::laps), has_run_out);
        values.step(plan_.field(member, Field::laps), false);
        values.step(plan_.field(member, Field::clock), false);
        out_.jump(end);
        out_.place(has_run_out);
    }
    if (hears_of_end) values.load_a(bench_.queries.flag(member, flag::progress));
    for (const Handler& handler : handlers) {
        if (handler.follows_entry()) continue;
        const ir::BlockId next = out_.new_block();
        out_.emit(cmp,
                  immediate(Operand::hex(handler.event == Handler::Event::loop ? flag::progress : flag::ends_pass)));
        out_.branch(bne, next);
        out_.call(bench_.context.label_block(handler.symbol));
        out_.jump(end);
        out_.place(next);
    }
}

void Ticks::write_tick(std::size_t actor, bool shows_in_line) {
    const Actor& declared = plan_.library.actors[actor];
    const Member member = bench_.in_hand(actor);
    const ir::BlockId end = out_.new_block();
    if (declared.sprites_each() > 1) only_if(plan_.field(member, Field::step), end);
    show(member, shows_in_line);
    painter_.arrange_parts(member);
    if (plan_.counts_last()) {
        const ir::BlockId counts = out_.new_block();
        const ir::BlockId has_entered = out_.new_block();
        if (declared.hears_of_entry()) {
            out_.emit(lda, at(bench_.temps.flags_before_entry));
            out_.branch(bmi, has_entered);
        }
        bench_.context.values.branch(plan_.field(member, Field::clock), counts, end);
        out_.place(has_entered);
        call_entry_handlers(member, end);
        out_.place(counts);
        count(member, end);
    }
    out_.place(end);
}

// Parts are drawn by the tail of the routine that shows, so with them it must be a routine.
void Ticks::call_tick(std::size_t actor) {
    out_.call(bench_.routine("wg_animation_tick_" + plan_.library.actors[actor].name.text, [&] {
        write_tick(actor, plan_.cast.size() == 1 && !bench_.looks.has_parts());
        out_.leave();
    }));
}

void Ticks::animate(const Member& member) {
    const Actor& declared = plan_.library.actors[member.actor];
    if (declared.is_array) bench_.context.values.assign(Value::load(bench_.temps.member), member.index);
    // Registers don't survive a change of bank.
    const bool only_shows = plan_.cast.size() > 1 && !plan_.counts_last() && declared.sprites.size() == 1;
    only_shows&& out_.bank() == bench_.bank ? show(member, false) : call_tick(member.actor);
}

void Ticks::animate_whole(std::size_t actor) {
    if (!plan_.leader().is_array) return animate({actor});
    if (plan_.usage.is_animated_by_index) return loop_over_members([&] { call_tick(actor); });
    run_once_or_call(plan_.name_for("tick"),
                     [&] { loop_over_members([&] { write_tick(actor, !bench_.looks.has_parts()); }); });
}

void Ticks::animate_in_turn(std::size_t actor) {
    if (!can_loop_over_actors()) return animate_whole(actor);
    if (actor == plan_.cast[0]) run_once_or_call(plan_.name_for("tick"), [&] { loop_over_actors(); });
}

}  // namespace woodgrain::compiler::animation
