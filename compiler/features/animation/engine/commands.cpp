#include "compiler/features/animation/engine/commands.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/features/animation/engine/starting.h"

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

Play bind_play(const ast::ActorCommand& command, std::size_t actor, const Plan& plan, Resolver& resolver) {
    Play play{.actor = actor,
              .animation = resolver.assigned_value(command.animation, false),
              .bounces = command.passes.bounces,
              .reverses = command.passes.reverses,
              .restarts = command.restarts,
              .is_sure_start = plan.usage.sure_starts.contains(&command)};
    if (command.passes.loops) play.passes = Value::constant(for_ever);
    if (command.passes.times) play.passes = resolver.assigned_value(*command.passes.times, false);
    if (command.from) play.from = resolver.assigned_value(*command.from, false);

    if (command.passes.times && play.passes && play.passes->known() == 0) {
        throw InputError(command.passes.times->span, fmt::format("`times` must be from 1 to {}, not 0", most_passes),
                         "`loop` plays for ever");
    }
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

void Commands::set(std::size_t actor, Field field, const Value& value) {
    if (plan_.states[actor].has(field)) values_.assign(Value::load(plan_.states[actor][field]), value);
}

void Commands::stop(std::size_t actor) {
    if (!plan_.is_simple()) set(actor, Field::flags, bench_.queries.flag(actor, ~flag::goes_on));
    set(actor, Field::clock, Value::constant(0));
}

void Commands::set_paused(std::size_t actor, bool is_paused) {
    if (!plan_.usage.pauses) return;
    set(actor, Field::flags,
        is_paused ? with_bits(bench_.queries.flag(actor, 0xFF), flag::paused)
                  : bench_.queries.flag(actor, ~flag::paused));
}

// With options, each is used more than once and after the state has changed, as in `play me run from me.step`. So
// all but constants and plain variables go into temporaries first, by way of the stack since they may read those.
void Commands::hold_arguments(Play& play) {
    std::vector<Value*> unknown;
    for (Value* value : {&play.animation, play.passes ? &*play.passes : nullptr, play.from ? &*play.from : nullptr}) {
        if (value != nullptr && value->kind != Value::Kind::constant) unknown.push_back(value);
    }
    const auto is_steady = [&](const Value* value) {
        const auto is_read = [&](const auto& field) { return field.second == value->operand; };
        return value->kind == Value::Kind::load && value->operand.value >= 0x80 && value->operand.value < 0x100 &&
               std::ranges::none_of(plan_.states[play.actor].fields, is_read);
    };
    if (!play.has_options() || std::ranges::all_of(unknown, is_steady)) return;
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

void Commands::start_in_line(const Play& play, std::size_t animation) {
    const std::size_t actor = play.actor;
    const Animation& declared = plan_.library.animations[animation];
    set(actor, Field::step, chosen_step(play).value_or(Value::constant(start_step_of(plan_, animation))));
    start_clock(bench_, at(plan_.states[actor][Field::clock]), play.is_sure_start);
    if (plan_.is_simple()) return set_paused(actor, false);
    set(actor, Field::page, Value::constant(plan_.first_steps[animation].page));
    set(actor, Field::passes, play.passes.value_or(Value::constant(declared.passes)));
    const ActorUsage& use = plan_.usage.actors[actor];
    set(actor, Field::flags,
        with_bits(bench_.queries.flag(actor, use.flips_x || use.flips_y ? plan_.flip_flags() : 0),
                  start_flags(plan_, animation) | option_flags(play)));
}

void Commands::apply_options(const Play& play) {
    const std::size_t actor = play.actor;
    if (const auto step = chosen_step(play)) set(actor, Field::step, *step);
    if (play.passes) set(actor, Field::passes, *play.passes);
    if (option_flags(play) != 0)
        set(actor, Field::flags, with_bits(bench_.queries.flag(actor, 0xFF), option_flags(play)));
}

void Commands::call_routine(std::size_t actor, const Value& animation, bool restarts) {
    values_.load_a(animation);
    const FamilyState state(plan_, out_, actor);
    state.select(actor);
    out_.call(out_.routine(state.routine_name(restarts ? "start" : "play"), [&] {
        out_.emit(tay);
        restarts ? write_start(bench_, state, !plan_.usage.restarts) : write_play(bench_, state);
        out_.leave();
    }));
}

void Commands::play(Play play) {
    hold_arguments(play);
    const std::size_t actor = play.actor;
    const std::optional<int> known = play.animation.known();
    const bool restarts = play.restarts || play.is_sure_start;
    const auto plays_here = plan_.usage.play_counts.find(out_.bank());
    const bool is_one_of_many =
        plays_here != plan_.usage.play_counts.end() && plays_here->second >= fewest_plays_for_routine;
    if (!play.has_options() && (!known || (is_one_of_many && !restarts)))
        return call_routine(actor, play.animation, restarts);

    const ir::BlockId end = out_.new_block();
    if (!restarts) {
        const ir::BlockId starts = out_.new_block();
        values_.branch(Value::logical(Operator::both, bench_.queries.is_playing(actor),
                                      bench_.queries.is_in_animation(actor, play.animation)),
                       end, starts);
        out_.place(starts);
    }
    if (known) {
        start_in_line(play, *known);
    } else {
        call_routine(actor, play.animation, true);
        apply_options(play);
    }
    out_.place(end);
}

}  // namespace woodgrain::compiler::animation
