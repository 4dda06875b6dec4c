#include "compiler/animation/engine/properties.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/animation/declarations.h"
#include "compiler/animation/tables/packed_table.h"

namespace woodgrain::compiler::animation {
namespace {

constexpr std::size_t most_ranges = 2;
// What a comparison takes in a routine that finds a step's animation, and how many are quick enough.
constexpr std::size_t bytes_a_comparison = 8;
constexpr std::size_t most_comparisons = 24;

struct StepRange {
    int page = 0;
    int first = 0;
    int last = 0;
    bool ends_page = false;
};

Value compared(Operator op, Value left, int right) {
    return Value::comparison(op, std::move(left), Value::constant(right));
}

Value is_within(const Value& step, const StepRange& range) {
    if (range.first == range.last) return compared(Operator::equal, step, range.first);
    if (range.ends_page)
        return range.first == 0 ? Value::constant(1) : compared(Operator::greater_equal, step, range.first);
    return compared(Operator::less, Value::arithmetic(Operator::subtract, step, Value::constant(range.first)),
                    range.last - range.first + 1);
}

}  // namespace

bool Properties::is_property_or_mark(const std::string& name) const {
    return is_property(name) || plan_.library.marks.contains(name);
}

bool Properties::knows(const Expr& expr) const {
    if (split_property(plan_.library, expr)) return true;
    const std::size_t dot = expr.kind == Expr::Kind::name ? expr.text.find('.') : std::string::npos;
    return dot != std::string::npos && is_property_or_mark(expr.text.substr(dot + 1)) &&
           context_.checked.symbols.find(expr.text) == nullptr;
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

Value Properties::flag(std::size_t actor, int bits) const {
    return Value::arithmetic(Operator::bit_and, Value::load(plan_.states[actor][Field::flags]),
                             Value::constant(Operand::hex(bits & 0xFF)));
}

Value Properties::is_playing(std::size_t actor) const {
    Value clock = Value::load(plan_.states[actor][Field::clock]);
    return plan_.is_simple() ? clock : Value::logical(Operator::either, std::move(clock), flag(actor, flag::goes_on));
}

bool Properties::has_hold(std::size_t actor) const {
    return std::ranges::any_of(plan_.usage.actors[actor].animations,
                               [&](std::size_t a) { return plan_.library.animations[a].hold.has_value(); });
}

Value Properties::look_up(std::size_t actor, const std::string& name, const ByStep& value_of) {
    std::vector<int> values{0};  // before the first `play`
    for (const StoredStep& step : plan_.steps) values.push_back(value_of(step));
    if (!plan_.plays(actor) || std::ranges::count(values, 0) == std::ssize(values)) return Value::constant(0);

    const ActorState& state = plan_.states[actor];
    const Operand table = add_lookup_table(context_.out, name + "_of_step", as_operands(values));
    Value found = Value::indexed(table, Value::load(state[Field::step]));
    for (int page = 1; page < plan_.step_pages.count(); ++page) {
        found =
            Value::choice(compared(Operator::equal, Value::load(state[Field::page]), page),
                          Value::indexed(table.plus(plan_.step_pages.first_row(page)), Value::load(state[Field::step])),
                          std::move(found));
    }
    return found;
}

// A is the step and Y its page. The animations are tried from the last, so the first to start low enough is the one.
void Properties::write_locator(Location wanted) {
    using enum isa::Mnemonic;
    Emitter& out = context_.out;
    for (auto step = plan_.steps.end(); step != plan_.steps.begin();) {
        --step;
        if (step->place.index != plan_.first_steps[step->animation].index) continue;
        const ir::BlockId earlier = out.new_block();
        if (step->place.page > 0) {
            out.emit(cpy, immediate(step->place.page));
            out.branch(bne, earlier);
        }
        out.emit(cmp, immediate(step->place.index));
        out.branch(bcc, earlier);
        if (wanted == Location::step) out.emit(sbc, immediate(step->place.index));
        if (wanted == Location::animation) out.emit(lda, immediate(static_cast<int>(step->animation)));
        out.leave(true);
        out.place(earlier);
    }
    out.leave(true);  // with the 0 of an actor that has never played
}

Value Properties::locate(std::size_t actor, Location wanted) {
    const std::string name = wanted == Location::step ? "index" : "number";
    const std::size_t animations = plan_.usage.animations.size();
    if (wanted == Location::animation && plan_.usage.animations == std::set<std::size_t>{0}) return Value::constant(0);
    const bool needs_table = wanted == Location::step && std::ranges::any_of(plan_.steps, [&](const StoredStep& step) {
                                 return step.place.index != plan_.first_steps[step.animation].index + step.number;
                             });
    if (needs_table || animations > most_comparisons || (animations + 1) * bytes_a_comparison > plan_.steps.size()) {
        return look_up(actor, name, [&](const StoredStep& step) {
            return wanted == Location::step ? step.number : static_cast<int>(step.animation);
        });
    }
    const ir::BlockId routine = context_.out.routine("wg_animation_find_" + name, [&] { write_locator(wanted); });
    const ActorState& state = plan_.states[actor];
    Value found{.kind = Value::Kind::routine,
                .operand = Operand::number(static_cast<int>(routine)),
                .parts = {Value::load(state[Field::step])}};
    if (plan_.is_paged()) found.parts.push_back(Value::load(state[Field::page]));
    return found;
}

std::optional<Value> Properties::test_ranges(std::size_t actor, const StepTest& holds, bool holds_unplayed) const {
    std::vector<StepRange> ranges;
    if (holds_unplayed) ranges.emplace_back();
    for (std::size_t row = 0; row < plan_.steps.size(); ++row) {
        if (!holds(plan_.steps[row])) continue;
        const auto [page, index] = plan_.steps[row].place;
        if (ranges.empty() || ranges.back().page != page || ranges.back().last + 1 != index)
            ranges.push_back({page, index});
        ranges.back().last = index;
        ranges.back().ends_page = row + 1 == plan_.steps.size() || plan_.steps[row + 1].place.page != page;
    }
    if (ranges.size() > most_ranges) return std::nullopt;

    const ActorState& state = plan_.states[actor];
    std::optional<Value> any;
    for (const StepRange& range : ranges) {
        Value test = is_within(Value::load(state[Field::step]), range);
        if (plan_.is_paged())
            test =
                Value::logical(Operator::both, compared(Operator::equal, Value::load(state[Field::page]), range.page),
                               std::move(test));
        any = any ? Value::logical(Operator::either, std::move(*any), std::move(test)) : std::move(test);
    }
    return any.value_or(Value::constant(0));
}

Value Properties::is_in_animation(std::size_t actor, const Value& animation) {
    const auto is_wanted = [&](const StoredStep& step) {
        return static_cast<int>(step.animation) == animation.known();
    };
    if (auto test = animation.known() ? test_ranges(actor, is_wanted, false) : std::nullopt) return std::move(*test);
    return Value::comparison(Operator::equal, locate(actor, Location::animation), animation);
}

// Marks that lie too scattered for comparisons share tables, eight to a byte.
Value Properties::step_has_mark(std::size_t actor, const std::string& mark) {
    const auto test_mark = [&](const std::string& name) {
        return test_ranges(
            actor, [&](const StoredStep& step) { return plan_[step].marks.contains(name); }, false);
    };
    if (auto test = test_mark(mark)) return std::move(*test);
    std::vector<std::string> scattered;
    std::ranges::copy_if(plan_.library.marks, std::back_inserter(scattered),
                         [&](const std::string& name) { return !test_mark(name); });
    const auto position = static_cast<std::size_t>(std::ranges::find(scattered, mark) - scattered.begin());
    const std::size_t first = position / 8 * 8;
    const Value byte = look_up(actor, "marks", [&](const StoredStep& step) {
        int bits = 0;
        for (std::size_t each = first; each < std::min(first + 8, scattered.size()); ++each) {
            if (plan_[step].marks.contains(scattered[each])) bits |= 1 << each % 8;
        }
        return bits;
    });
    return Value::arithmetic(Operator::bit_and, byte, Value::constant(1 << position % 8));
}

std::optional<Value> Properties::truth(const PropertyName& name) {
    const ActorUsage& use = plan_.usage.actors[name.actor];
    if (name.property == "playing") return is_playing(name.actor);
    if (name.property == "flipy") return use.flips_y ? flag(name.actor, flag::flip_y) : Value::constant(0);
    if (name.property == "flipx")
        return use.flips_x ? flag(name.actor, plan_.flags_are_flip() ? 0xFF : flag::flip_x) : Value::constant(0);
    if (is_property(name.property)) return std::nullopt;

    Value is_marked = step_has_mark(name.actor, name.property);
    const auto holds = [&](const StoredStep& step) { return plan_.animation_of(step).hold.has_value(); };
    const auto may_be_hidden = [&](const StoredStep& step) {
        return holds(step) && plan_[step].marks.contains(name.property);
    };
    if (std::ranges::none_of(plan_.steps, may_be_hidden)) return is_marked;
    std::optional<Value> has_hold = test_ranges(name.actor, holds, false);
    if (!has_hold) has_hold = look_up(name.actor, "hold", holds);
    return Value::logical(
        Operator::both, std::move(is_marked),
        Value::logical(Operator::either, is_playing(name.actor), Value::inverse(std::move(*has_hold))));
}

std::optional<Properties::ByStep> Properties::number_by_step(const PropertyName& name) const {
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
    Value showing = look_up(actor, "picture", [&](const StoredStep& step) { return in_a_byte(plan_[step].picture); });
    if (!has_hold(actor)) return showing;
    return Value::choice(is_playing(actor), std::move(showing),
                         look_up(actor, "held_picture", [&](const StoredStep& step) {
                             return in_a_byte(plan_.animation_of(step).hold.value_or(plan_[step].picture));
                         }));
}

Value Properties::value(const Expr& name) {
    const PropertyName split = checked_name(name);
    if (auto holds = truth(split)) return Value::as_number(std::move(*holds));
    if (split.property == "picture") return picture(split.actor, name.span);
    if (split.property != "speed")
        return locate(split.actor, split.property == "step" ? Location::step : Location::animation);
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

std::optional<Value> Properties::comparison(const Expr& expr) {
    const bool is_on_left = knows(expr.operands[0]);
    const Expr& property = expr.operands[is_on_left ? 0 : 1];
    const Expr& other = expr.operands[is_on_left ? 1 : 0];
    if (!knows(property) || knows(other) || (other.kind != Expr::Kind::name && other.kind != Expr::Kind::number))
        return std::nullopt;
    const PropertyName name = checked_name(property);
    if (name.property == "animation" && other.kind == Expr::Kind::name &&
        context_.checked.symbols.find(other.text) == nullptr) {
        get_named(plan_.library.animations, {other.text, other.span}, "animation");
    }
    const auto value_of = number_by_step(name);
    const Value constant = value_of ? context_.resolver.value(other) : Value::load({});
    if (!value_of || !constant.known()) return std::nullopt;
    const auto holds_for = [&](int number) {
        const Value mine = Value::constant(number);
        return Value::comparison(expr.op, is_on_left ? mine : constant, is_on_left ? constant : mine).known() == 1;
    };
    if (std::ranges::any_of(plan_.steps, [&](const StoredStep& step) { return (*value_of)(step) > 0xFF; }))
        return std::nullopt;
    return test_ranges(
        name.actor, [&](const StoredStep& step) { return holds_for((*value_of)(step)); }, holds_for(0));
}

std::optional<Value> Properties::condition(const Expr& expr) {
    if (knows(expr)) return truth(checked_name(expr));
    return expr.kind == Expr::Kind::binary && is_comparison(expr.op) ? comparison(expr) : std::nullopt;
}

bool Properties::assign(const ast::Assign& assignment) {
    if (!knows(assignment.target)) return false;
    const PropertyName name = checked_name(assignment.target);
    if (name.property != "flipx" && name.property != "flipy") return false;
    const Value flags = Value::load(plan_.states[name.actor][Field::flags]);
    Value wanted = context_.resolver.assigned_value(assignment.value, assignment.is_decimal);
    if (plan_.flags_are_flip()) {
        context_.values.assign(flags,
                               wanted.known() ? Value::constant(Operand::hex(wanted.known() != 0 ? 0xFF : 0)) : wanted);
        return true;
    }
    const int bit = name.property == "flipx" ? flag::flip_x : flag::flip_y;
    const bool is_truth =
        wanted.kind == Value::Kind::choice && wanted.parts[1].known() == 1 && wanted.parts[2].known() == 0;
    context_.values.assign(
        flags, Value::choice(is_truth ? wanted.parts[0] : wanted,
                             Value::arithmetic(Operator::bit_or, flags, Value::constant(bit)), flag(name.actor, ~bit)));
    return true;
}

}  // namespace woodgrain::compiler::animation
