#include "compiler/features/animation/engine/properties.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler::animation {

bool Properties::is_property_or_mark(const std::string& name) const {
    return is_property(name) || plan_.library.marks.contains(name);
}

bool Properties::knows(const Expr& expr) const {
    if (split_property(plan_.library, expr)) return true;
    const std::size_t dot = expr.kind == Expr::Kind::name ? expr.text.find('.') : std::string::npos;
    return dot != std::string::npos && is_property_or_mark(expr.text.substr(dot + 1)) &&
           expr.symbol == SymbolId::none && !plan_.library.actors.empty();
}

PropertyName Properties::checked_name(const Expr& name) const {
    const std::size_t actor =
        get_named(plan_.library.actors, {name.text.substr(0, name.text.find('.')), name.span}, "actor");
    PropertyName split = split_property(plan_.library, name).value_or(PropertyName{actor});
    if (is_property_or_mark(split.property)) return split;
    std::vector<std::string_view> known(property_names().begin(), property_names().end());
    known.insert(known.end(), plan_.library.marks.begin(), plan_.library.marks.end());
    fail_unknown("mark or property", {split.property, name.span}, known);
}

bool Properties::has_hold(std::size_t actor) const {
    return std::ranges::any_of(plan_.usage.actors[actor].animations,
                               [&](std::size_t a) { return plan_.library.animations[a].hold.has_value(); });
}

std::optional<Value> Properties::truth(const PropertyName& name) {
    const ActorUsage& use = plan_.usage.actors[name.actor];
    if (name.property == "playing") return queries_.is_playing(name.actor);
    if (name.property == "flipy") return use.flips_y ? queries_.flag(name.actor, flag::flip_y) : Value::constant(0);
    if (name.property == "flipx")
        return use.flips_x ? queries_.flag(name.actor, plan_.flags_are_flip() ? 0xFF : flag::flip_x)
                           : Value::constant(0);
    if (is_property(name.property)) return std::nullopt;

    Value is_marked = queries_.step_has_mark(name.actor, name.property);
    const auto holds = [&](const StoredStep& step) { return plan_.animation_of(step).hold.has_value(); };
    const auto may_be_hidden = [&](const StoredStep& step) {
        return holds(step) && plan_[step].marks.contains(name.property);
    };
    if (std::ranges::none_of(plan_.steps, may_be_hidden)) return is_marked;
    std::optional<Value> has_hold = queries_.test_ranges(name.actor, holds, false);
    if (!has_hold) has_hold = queries_.look_up(name.actor, "hold", holds);
    return Value::logical(
        Operator::both, std::move(is_marked),
        Value::logical(Operator::either, queries_.is_playing(name.actor), Value::inverse(std::move(*has_hold))));
}

std::optional<StateQueries::ByStep> Properties::number_by_step(const PropertyName& name) const {
    if (name.property == "animation") return [](const StoredStep& step) { return static_cast<int>(step.animation); };
    if (name.property == "step") return [](const StoredStep& step) { return step.number; };
    if (name.property == "picture" && !has_hold(name.actor))
        return [this](const StoredStep& step) { return plan_[step].picture; };
    return std::nullopt;
}

Value Properties::picture(std::size_t actor, Span where) {
    const auto in_a_byte = [&](int number) {
        if (number <= 0xFF) return number;
        throw InputError(where, fmt::format("`.picture` is a byte, but an animation shows picture {}", number),
                         "use `.step`, or split the sheet");
    };
    Value showing =
        queries_.look_up(actor, "picture", [&](const StoredStep& step) { return in_a_byte(plan_[step].picture); });
    if (!has_hold(actor)) return showing;
    return Value::choice(queries_.is_playing(actor), std::move(showing),
                         queries_.look_up(actor, "held_picture", [&](const StoredStep& step) {
                             return in_a_byte(plan_.animation_of(step).hold.value_or(plan_[step].picture));
                         }));
}

Value Properties::value(const Expr& name) {
    const PropertyName split = checked_name(name);
    if (auto holds = truth(split)) return Value::as_number(std::move(*holds));
    if (split.property == "picture") return picture(split.actor, name.span);
    if (split.property != "speed")
        return queries_.locate(
            split.actor, split.property == "step" ? StateQueries::Location::step : StateQueries::Location::animation);
    const ActorState& state = plan_.states[split.actor];
    return state.has(Field::speed) ? Value::load(state[Field::speed]) : Value::constant(0);
}

Value Properties::place(const Expr& name) {
    const PropertyName split = checked_name(name);
    const ActorState& state = plan_.states[split.actor];
    if (split.property == "speed" && state.has(Field::speed)) return Value::load(state[Field::speed]);
    if (split.property == "speed" || split.property == "flipx" || split.property == "flipy") {
        throw InputError(name.span, fmt::format("`{}` can only be set whole, with `=`", name.text));
    }
    throw InputError(name.span, fmt::format("`{}` is read only", name.text),
                     "`play` and `stop` change what an actor shows");
}

std::optional<Value> Properties::comparison(const Expr& expr, Resolver& resolver) {
    const bool is_on_left = knows(expr.operands[0]);
    const Expr& property = expr.operands[is_on_left ? 0 : 1];
    const Expr& other = expr.operands[is_on_left ? 1 : 0];
    if (!knows(property) || knows(other) || (other.kind != Expr::Kind::name && other.kind != Expr::Kind::number))
        return std::nullopt;
    const PropertyName name = checked_name(property);
    if (name.property == "animation" && other.kind == Expr::Kind::name && other.symbol == SymbolId::none) {
        get_named(plan_.library.animations, {other.text, other.span}, "animation");
    }
    const auto value_of = number_by_step(name);
    const Value constant = value_of ? resolver.value(other) : Value::load({});
    if (!value_of || !constant.known()) return std::nullopt;
    const auto holds_for = [&](int number) {
        const Value mine = Value::constant(number);
        return Value::comparison(expr.op, is_on_left ? mine : constant, is_on_left ? constant : mine).known() == 1;
    };
    if (std::ranges::any_of(plan_.steps, [&](const StoredStep& step) { return (*value_of)(step) > 0xFF; }))
        return std::nullopt;
    return queries_.test_ranges(
        name.actor, [&](const StoredStep& step) { return holds_for((*value_of)(step)); }, holds_for(0));
}

std::optional<Value> Properties::condition(const Expr& expr, Resolver& resolver) {
    if (knows(expr)) return truth(checked_name(expr));
    return expr.kind == Expr::Kind::binary && is_comparison(expr.op) ? comparison(expr, resolver) : std::nullopt;
}

std::optional<bound::Assign> Properties::set_flip(const ast::Assign& assignment, Resolver& resolver) {
    if (!knows(assignment.target)) return std::nullopt;
    const PropertyName name = checked_name(assignment.target);
    if (name.property != "flipx" && name.property != "flipy") return std::nullopt;
    const Value flags = Value::load(plan_.states[name.actor][Field::flags]);
    Value wanted = resolver.assigned_value(assignment.value, assignment.is_decimal);
    if (plan_.flags_are_flip()) {
        return bound::Assign{flags,
                             wanted.known() ? Value::constant(Operand::hex(wanted.known() != 0 ? 0xFF : 0)) : wanted};
    }
    const int bit = name.property == "flipx" ? flag::flip_x : flag::flip_y;
    const bool is_truth =
        wanted.kind == Value::Kind::choice && wanted.parts[1].known() == 1 && wanted.parts[2].known() == 0;
    return bound::Assign{flags, Value::choice(is_truth ? wanted.parts[0] : wanted,
                                              Value::arithmetic(Operator::bit_or, flags, Value::constant(bit)),
                                              queries_.flag(name.actor, ~bit))};
}

}  // namespace woodgrain::compiler::animation
