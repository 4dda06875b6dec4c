#include "compiler/features/animation/engine/commands.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/features/animation/engine/starting.h"
#include "compiler/features/animation/mentions.h"

namespace woodgrain::compiler::animation {
namespace {

// From this many in a bank, calls and a routine are smaller than plays in line.
constexpr int fewest_plays_for_routine = 3;

int option_flags(const Play& play) {
    return (play.reverses ? flag::backwards : 0) | (play.bounces ? flag::bounces : 0);
}

Value with_bits(Value byte, int bits) {
    return Value::arithmetic(Operator::bit_or, std::move(byte), Value::constant(Operand::hex(bits)));
}

}  // namespace

using enum isa::Mnemonic;

Play bind_play(const ast::ActorCommand& command, Member member, const Plan& plan, Resolver& resolver) {
    Play play{.member = std::move(member),
              .animation = resolver.assigned_value(command.animation, false),
              .bounces = command.passes.bounces,
              .reverses = command.passes.reverses,
              .restarts = command.restarts,
              .is_sure_start = plan.usage.sure_starts.contains(&command)};
    if (command.passes.loops) play.passes = Value::constant(for_ever);
    if (command.plays_once) play.passes = Value::constant(1);
    if (command.then) play.then = resolver.assigned_value(*command.then, false);
    if (command.speed) play.speed = resolver.assigned_value(*command.speed, false);
    if (command.hold) play.hold = held_picture(plan.symbols, *command.hold);
    if (command.passes.times) play.passes = resolver.assigned_value(*command.passes.times, false);
    if (command.from) play.from = resolver.assigned_value(*command.from, false);

    if (command.passes.times && play.passes && play.passes->known() == 0) {
        throw InputError(command.passes.times->span, fmt::format("`times` must be from 1 to {}, not 0", most_passes),
                         "`loop` plays for ever");
    }
    if (play.speed && play.speed->known() == 0)
        throw InputError(command.speed->span, fmt::format("`speed` must be from 1 to {}, not 0", most_ticks));
    const std::optional<int> number = play.animation.known();
    if (!number) return play;
    if (*number >= std::ssize(plan.library.animations)) {
        throw InputError(command.animation.span, fmt::format("there is no animation number {}", *number));
    }
    const Animation& animation = plan.library.animations[*number];
    if (command.from && play.from && play.from->known() >= std::ssize(animation.steps)) {
        throw InputError(command.from->span,
                         fmt::format("`{}` has no step {}", animation.name.text, command.from->span.text()),
                         fmt::format("its steps are 0 to {}", animation.steps.size() - 1));
    }
    return play;
}

void Commands::set(const Member& member, Field field, const Value& value) {
    if (plan_.states[member.actor].has(field)) values_.assign(plan_.field(member, field), value);
}

// With options, each is used more than once and after the state has changed, as in `play me run from me.step`. So
// all but constants and plain variables go into temporaries first, by way of the stack since they may read those.
void Commands::hold_arguments(Play& play) {
    std::vector<Value*> unknown;
    const auto note = [&](Value& value) {
        if (value.kind != Value::Kind::constant) unknown.push_back(&value);
    };
    note(play.member.index);
    note(play.animation);
    for (std::optional<Value>* option : {&play.passes, &play.from, &play.then, &play.speed}) {
        if (*option) note(**option);
    }
    const auto is_steady = [&](const Value* value) {
        const int address = value->operand.value.value_or(0);
        const auto is_read = [&](const auto& field) {
            const int offset = address - field.second.value.value_or(0);
            return !is_of_whole_array(field.first) && offset >= 0 && offset < plan_.leader().count;
        };
        return value->kind == Value::Kind::constant ||
               (value->kind == Value::Kind::load && MemoryModel::is_ram(address) &&
                std::ranges::none_of(plan_.states[play.member.actor].fields, is_read));
    };
    if (play.has_options() ? std::ranges::all_of(unknown, is_steady) : is_steady(&play.member.index)) return;
    for (const Value* value : unknown) {
        values_.load_a(*value);
        if (value != unknown.back()) out_.emit(pha);
    }
    for (std::size_t index = unknown.size(); index-- > 0;) {
        if (index + 1 < unknown.size()) out_.emit(pla);
        *unknown[index] = Value::load(bench_.context.address(fmt::format("temp{}", index + 1)));
        out_.emit(sta, at(unknown[index]->operand));
    }
}

Value Commands::by_animation(const std::string& name, const Value& animation,
                             const std::function<int(std::size_t)>& value_of) {
    if (const auto number = animation.known()) return Value::constant(value_of(*number));
    std::vector<int> values;
    for (std::size_t number = 0; number < plan_.library.animations.size(); ++number) values.push_back(value_of(number));
    return Value::indexed(add_lookup_table(out_, name, as_operands(values)), animation);
}

// Nothing if the options leave the first step as declared. A STEP past the end stands for the last.
std::optional<Value> Commands::chosen_step(const Play& play) {
    if (!play.from && !play.reverses) return std::nullopt;
    Value last = by_animation("last_steps", play.animation, [&](std::size_t a) { return last_step_of(plan_, a); });
    if (!play.from) return last;
    Value count = by_animation("step_counts", play.animation, [&](std::size_t a) {
        return static_cast<int>(plan_.library.animations[a].steps.size());
    });
    Value first =
        by_animation("first_steps", play.animation, [&](std::size_t a) { return plan_.first_steps[a].index; });
    return Value::choice(Value::comparison(Operator::less, *play.from, std::move(count)),
                         Value::arithmetic(Operator::add, std::move(first), *play.from), std::move(last));
}

void Commands::set_replacements(const Play& play, bool clears_others) {
    const Value none = Value::constant(0);
    if (play.speed || clears_others) set(play.member, Field::play_speed, play.speed.value_or(none));
    if (play.then || clears_others)
        set(play.member, Field::play_then,
            play.then ? Value::arithmetic(Operator::add, *play.then, Value::constant(1)) : none);
    const auto ending_of = [&](std::size_t animation) { return plan_.number_of({animation, play.hold.value_or(0)}); };
    if (play.hold || clears_others)
        set(play.member, Field::play_hold, play.hold ? by_animation("endings", play.animation, ending_of) : none);
}

void Commands::start_in_line(const Play& play, std::size_t animation) {
    const Member& member = play.member;
    const Animation& declared = plan_.library.animations[animation];
    set(member, Field::step, chosen_step(play).value_or(Value::constant(start_step_of(plan_, animation))));
    start_clock(bench_, values_.argument_for(plan_.field(member, Field::clock)), play.is_sure_start);
    if (plan_.is_simple()) {
        if (plan_.usage.pauses) set(member, Field::flags, bench_.queries.flag(member, ~flag::paused));
        return;
    }
    set_replacements(play, true);
    set(member, Field::page, Value::constant(plan_.first_steps[animation].page));
    set(member, Field::passes, play.passes.value_or(Value::constant(declared.passes)));
    const ActorUsage& use = plan_.usage.actors[member.actor];
    set(member, Field::flags,
        with_bits(bench_.queries.flag(member, use.flips_x || use.flips_y || use.hides ? plan_.lasting_flags() : 0),
                  start_flags(plan_, animation) | option_flags(play)));
}

void Commands::apply_options(const Play& play) {
    const Member& member = play.member;
    if (const auto step = chosen_step(play)) set(member, Field::step, *step);
    if (play.passes) set(member, Field::passes, *play.passes);
    set_replacements(play, false);
    if (option_flags(play) != 0)
        set(member, Field::flags, with_bits(bench_.queries.flag(member, 0xFF), option_flags(play)));
}

void Commands::call_routine(const Member& member, const Value& animation, bool restarts) {
    values_.load_a(animation);
    const FamilyState state(plan_, out_, member.actor);
    state.select(member, values_);
    out_.call(out_.routine(state.routine_name(restarts ? "start" : "play"), [&] {
        out_.emit(tay);
        restarts ? write_start(bench_, state, !plan_.usage.restarts) : write_play(bench_, state);
        out_.leave();
    }));
}

void Commands::play(Play play) {
    hold_arguments(play);
    const Member& member = play.member;
    const std::optional<int> known = play.animation.known();
    const bool restarts = play.restarts || play.is_sure_start;
    const auto plays_here = plan_.usage.play_counts.find(out_.bank());
    const bool is_one_of_many =
        plays_here != plan_.usage.play_counts.end() && plays_here->second >= fewest_plays_for_routine;
    if (!play.has_options() && (!known || (is_one_of_many && !restarts)))
        return call_routine(member, play.animation, restarts);

    const ir::BlockId end = out_.new_block();
    if (!restarts) {
        const ir::BlockId starts = out_.new_block();
        values_.branch(Value::logical(Operator::both, bench_.queries.is_playing(member),
                                      bench_.queries.is_in_animation(member, play.animation)),
                       end, starts);
        out_.place(starts);
    }
    if (known) {
        start_in_line(play, *known);
    } else {
        call_routine(member, play.animation, true);
        apply_options(play);
    }
    out_.place(end);
}

}  // namespace woodgrain::compiler::animation
