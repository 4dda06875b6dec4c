#include "compiler/features/animation/engine/switches.h"

namespace woodgrain::compiler::animation {

using enum isa::Mnemonic;

namespace {

// `notice` is a further bit, which is set if the first one changes.
void set_bit(Context& context, const Value& byte, int mask, int notice, const Value& is_on) {
    Emitter& out = context.out;
    const ir::BlockId sets = out.new_block();
    const ir::BlockId clears = out.new_block();
    const ir::BlockId end = out.new_block();
    context.values.branch(is_on, sets, clears);
    for (const ir::BlockId way : {clears, sets}) {
        out.place(way);
        const Argument place = context.values.argument_for(byte);
        out.emit(lda, place);
        if (notice != 0) {
            out.emit(and_, immediate(Operand::hex(mask)));
            out.branch(way == sets ? bne : beq, end);
            out.emit(lda, place);
            out.emit(ora, immediate(Operand::hex(notice)));
        }
        out.emit(way == sets ? ora : and_, immediate(Operand::hex(way == sets ? mask : 0xFF & ~mask)));
        out.emit(sta, place);
        out.jump(end);
    }
    out.place(end);
}

}  // namespace

void set_switch(Context& context, const Plan& plan, const Member& member, Switch which, const Value& is_on) {
    const ActorUsage& use = plan.usage.actors[member.actor];
    const Value flags = plan.field(member, Field::flags);
    switch (which) {
        case Switch::paused:
            if (use.pauses) set_bit(context, flags, flag::paused, 0, is_on);
            return;
        case Switch::hidden:
            if (!use.hides) return;
            if (plan.hidden_flag() != 0) return set_bit(context, flags, plan.hidden_flag(), 0, is_on);
            return context.values.assign(plan.field(member, Field::hidden), Value::as_number(is_on));
        case Switch::flip_x:
            if (!plan.flags_are_flip()) return set_bit(context, flags, flag::flip_x, 0, is_on);
            return context.values.assign(
                flags, is_on.known() ? Value::constant(Operand::hex(is_on.known() != 0 ? 0xFF : 0)) : is_on);
        case Switch::flip_y:
            return set_bit(context, flags, flag::flip_y, plan.tracks_staleness() ? flag::stale : 0, is_on);
    }
}

void stop(Context& context, const Plan& plan, const Member& member) {
    if (!plan.plays()) return;
    Emitter& out = context.out;
    const ActorState& state = plan.states[member.actor];
    const std::optional<int> known = member.index.known();
    const auto place = [&](Field field) { return known ? at(state[field].plus(*known)) : at_x(state[field]); };
    if (!known) context.values.load_x(member.index);
    if (!plan.is_simple()) {
        out.emit(lda, place(Field::flags));
        out.emit(and_, immediate(Operand::hex(0xFF & ~flag::goes_on)));
        out.emit(sta, place(Field::flags));
    }
    out.emit(lda, immediate(0));
    out.emit(sta, place(Field::clock));
}

}  // namespace woodgrain::compiler::animation
