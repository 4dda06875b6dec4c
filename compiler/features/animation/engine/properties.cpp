#include "compiler/features/animation/engine/properties.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/features/animation/sprite_places.h"
#include "support/text.h"

namespace woodgrain::compiler::animation {
namespace {

// Nothing unless the property is true or false.
std::optional<Value> truth_of(const Plan& plan, StateQueries& queries, const Member& member, const PropertyName& name) {
    if (name.is_mark) {
        Value is_marked = queries.step_has_mark(member, name.property);
        const auto may_be_covered = [&](const StoredStep& step) {
            return plan[step].marks.contains(name.property) &&
                   (plan.animation_of(step).hold || plan.usage.replaces_hold);
        };
        if (std::ranges::none_of(plan.steps, may_be_covered)) return is_marked;
        return Value::logical(Operator::both, std::move(is_marked), Value::inverse(queries.is_holding(member)));
    }
    if (name.property == "playing") return queries.is_playing(member);
    if (name.property == "shown") return Value::inverse(queries.is_hidden(member));
    if (name.property == "flipx") return queries.is_flipped(member, flag::flip_x);
    if (name.property == "flipy") return queries.is_flipped(member, flag::flip_y);
    return std::nullopt;
}

// Nothing unless the step alone tells the property.
std::optional<StateQueries::ByStep> number_by_step(const Plan& plan, const PropertyName& name) {
    if (name.property == "animation") return [](const StoredStep& step) { return static_cast<int>(step.animation); };
    if (name.property == "step") return [](const StoredStep& step) { return step.number; };
    if (name.property == "picture" && !plan.holds_pictures())
        return [&plan](const StoredStep& step) { return plan[step].picture; };
    return std::nullopt;
}

bool differs_when_repeated(const Value& index) {
    return index.contains([](const Value& part) {
        return part.kind == Value::Kind::random || part.kind == Value::Kind::stream ||
               (part.kind != Value::Kind::arithmetic && part.has_effects());
    });
}

}  // namespace

Member bind_member(const Library& library, const ActorMention& mention, Resolver& resolver) {
    const std::size_t number = get_named(library.actors, mention.name, "actor");
    const Actor& actor = library.actors[number];
    const std::string& name = actor.name.text;
    if (actor.is_array && mention.index == nullptr) {
        throw InputError(mention.name.span, fmt::format("`{}` is an array of actors, so it needs an index", name),
                         fmt::format("write `{}[0]`, or any expression in the brackets", name));
    }
    if (mention.index == nullptr) return {number};
    if (!actor.is_array) {
        throw InputError(mention.index->span, fmt::format("`{}` is one actor, so it takes no index", name),
                         fmt::format("an array is declared as `actor {}[2] on …`", name));
    }
    Value index = resolver.assigned_value(*mention.index, false);
    if (index.known() >= actor.count) {
        throw InputError(mention.index->span, fmt::format("`{}` has no actor {}", name, mention.index->span.text()),
                         fmt::format("its actors are 0 to {}", actor.count - 1));
    }
    return {number, std::move(index)};
}

std::optional<Value> byte_of_property(const Plan& plan, const Member& member, const PropertyName& name) {
    if (name.is_mark) return std::nullopt;
    if (name.property == "x") return place_of(plan, member, Axis::x);
    if (name.property == "y") return place_of(plan, member, Axis::y);
    if (name.property == "speed") return plan.field(member, Field::speed);
    if (name.property == "slow") return plan.field(member, Field::slow);
    if (name.property == "which") return plan.field(member, Field::which);
    return std::nullopt;
}

Value read_property(const Plan& plan, StateQueries& queries, const Member& member, const PropertyName& name,
                    Span where) {
    if (auto holds = truth_of(plan, queries, member, name)) return Value::as_number(std::move(*holds));
    if (auto byte = byte_of_property(plan, member, name)) return std::move(*byte);
    if (name.property != "picture")
        return queries.locate(
            member, name.property == "step" ? StateQueries::Location::step : StateQueries::Location::animation);
    return queries.look_up_picture(member, "picture", [&](std::size_t /*animation*/, int picture) {
        if (picture <= 0xFF) return picture;
        throw InputError(where, fmt::format("`.picture` is a byte, but an animation shows picture {}", picture),
                         "use `.step`, or split the sheet");
    });
}

bool Properties::is_property_or_mark(const std::string& name) const {
    return is_property(name) || library_.marks.contains(name);
}

bool Properties::knows(const Expr& expr) const {
    if (split_property(library_, expr)) return true;
    const bool may_be_slip =
        expr.kind == Expr::Kind::name || (expr.kind == Expr::Kind::member && !to_lower(expr.text).starts_with("joy."));
    const std::size_t dot = may_be_slip ? expr.text.find('.') : std::string::npos;
    return dot != std::string::npos && is_property_or_mark(expr.text.substr(dot + 1)) &&
           expr.symbol == SymbolId::none && !library_.actors.empty();
}

PropertyName Properties::checked_name(const Expr& name) const {
    const std::size_t actor =
        get_named(library_.actors, {name.text.substr(0, name.text.find('.')), name.span}, "actor");
    PropertyName split = split_property(library_, name).value_or(PropertyName{actor});
    if (is_property_or_mark(split.property)) return split;
    std::vector<std::string_view> known(property_names().begin(), property_names().end());
    known.insert(known.end(), library_.marks.begin(), library_.marks.end());
    fail_unknown("mark or property", {split.property, name.span}, known);
}

Member Properties::member_of(const Expr& expr, const PropertyName& name, Resolver& resolver) const {
    const Actor& actor = library_.actors[name.actor];
    const Expr* index = expr.kind == Expr::Kind::member ? expr.operands.data() : nullptr;
    if (name.property != "which" || name.is_mark)
        return bind_member(library_, {{actor.name.text, expr.span}, index}, resolver);
    if (actor.is_array && index == nullptr) return {name.actor};
    throw InputError(expr.span, "`.which` belongs to a whole array of actors",
                     actor.is_array ? fmt::format("write `{}.which`", actor.name.text) : "");
}

Value Properties::value(const Expr& name, Resolver& resolver) {
    const PropertyName split = checked_name(name);
    const Plan& plan = plan_of(plans_, split.actor);
    StateQueries queries(plan);
    Member member = member_of(name, split, resolver);
    if (work_.empty() || byte_of_property(plan, member, split) || !differs_when_repeated(member.index))
        return read_property(plan, queries, member, split, name.span);

    // The property may read several of the member's bytes, so a routine keeps the index.
    const Value property = read_property(plan, queries, {member.actor, Value::load(work_[0])}, split, name.span);
    Helper routine{.name = fmt::format("wg_animation_property{}", ++held_indexes_),
                   .write_routine = [property, index = work_[0]](Context& context) {
                       context.out.emit(isa::Mnemonic::sta, at(index));
                       context.values.load_a(property);
                       context.out.leave(true);
                   }};
    return {.kind = Value::Kind::routine,
            .parts = {std::move(member.index)},
            .helper = std::make_shared<const Helper>(std::move(routine))};
}

Value Properties::place(const Expr& name, Resolver& resolver) {
    const PropertyName split = checked_name(name);
    std::optional<Value> byte = byte_of_property(plan_of(plans_, split.actor), member_of(name, split, resolver), split);
    if (byte && !byte->known() && split.property != "which") return std::move(*byte);
    if (!split.is_mark && is_one_of(split.property, {"speed", "slow", "flipx", "flipy", "shown"}))
        throw InputError(name.span, fmt::format("`{}` can only be set whole, with `=`", name.span.text()));
    throw InputError(name.span, fmt::format("`{}` is read only", name.span.text()),
                     split.property == "which" ? "" : "`play` and `stop` change what an actor shows");
}

std::optional<Value> Properties::comparison(const Expr& expr, Resolver& resolver) {
    const bool is_on_left = knows(expr.operands[0]);
    const Expr& property = expr.operands[is_on_left ? 0 : 1];
    const Expr& other = expr.operands[is_on_left ? 1 : 0];
    if (!knows(property) || knows(other) || (other.kind != Expr::Kind::name && other.kind != Expr::Kind::number))
        return std::nullopt;
    const PropertyName name = checked_name(property);
    const Plan& plan = plan_of(plans_, name.actor);
    if (name.property == "animation" && other.kind == Expr::Kind::name && other.symbol == SymbolId::none)
        get_named(library_.animations, {other.text, other.span}, "animation");
    const auto value_of = number_by_step(plan, name);
    const Value constant = value_of ? resolver.value(other) : Value::load({});
    if (!value_of || !constant.known()) return std::nullopt;
    const auto holds_for = [&](int number) {
        const Value mine = Value::constant(number);
        return Value::comparison(expr.op, is_on_left ? mine : constant, is_on_left ? constant : mine).known() == 1;
    };
    const Member member = member_of(property, name, resolver);
    const auto is_past_a_byte = [&](const StoredStep& step) { return (*value_of)(step) > 0xFF; };
    if (differs_when_repeated(member.index) || std::ranges::any_of(plan.steps, is_past_a_byte)) return std::nullopt;
    return StateQueries(plan).test_ranges(
        member, [&](const StoredStep& step) { return holds_for((*value_of)(step)); }, holds_for(0));
}

std::optional<Value> Properties::condition(const Expr& expr, Resolver& resolver) {
    if (!knows(expr))
        return expr.kind == Expr::Kind::binary && is_comparison(expr.op) ? comparison(expr, resolver) : std::nullopt;
    const PropertyName name = checked_name(expr);
    const Plan& plan = plan_of(plans_, name.actor);
    StateQueries queries(plan);
    const Member member = member_of(expr, name, resolver);
    return differs_when_repeated(member.index) ? std::nullopt : truth_of(plan, queries, member, name);
}

std::optional<bound::Extension> Properties::bind_switch(const ast::Assign& assignment, Resolver& resolver) {
    if (!knows(assignment.target)) return std::nullopt;
    const PropertyName name = checked_name(assignment.target);
    if (name.is_mark || !is_one_of(name.property, {"flipx", "flipy", "shown"})) return std::nullopt;
    const Plan& plan = plan_of(plans_, name.actor);
    const Member member = member_of(assignment.target, name, resolver);
    const Switch which = name.property == "flipx"   ? Switch::flip_x
                         : name.property == "flipy" ? Switch::flip_y
                                                    : Switch::hidden;
    Value is_on = resolver.assigned_value(assignment.value, assignment.is_decimal);
    const bool is_truth =
        is_on.kind == Value::Kind::choice && is_on.parts[1].known() == 1 && is_on.parts[2].known() == 0;
    if (is_truth) is_on = Value(is_on.parts[0]);
    if (which == Switch::hidden) is_on = Value::inverse(std::move(is_on));
    return {{[&plan, member, which, is_on](Context& context) { set_switch(context, plan, member, which, is_on); }}};
}

}  // namespace woodgrain::compiler::animation
