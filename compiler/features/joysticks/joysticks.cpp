#include "compiler/features/joysticks/joysticks.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/codegen/context.h"
#include "compiler/sema/controls.h"
#include "compiler/sema/resolver.h"
#include "support/text.h"

namespace woodgrain::compiler::joysticks {
namespace {

constexpr std::string_view prefix = "joy.";

// The plain name's own test.
Value named_test(int player, const std::string& control, Span where, Resolver& resolver) {
    return resolver.condition(
        {.kind = Expr::Kind::name, .span = where, .text = fmt::format("joy{}{}", player, control)});
}

void check_control(const std::string& control, Span where) {
    std::vector<std::string_view> known;
    for (const std::string_view name : control_names()) {
        if (name.starts_with("joy0")) known.push_back(name.substr(4));
    }
    if (std::ranges::count(known, control) == 0)
        throw InputError(where, fmt::format("a joystick has no `.{}`", control), suggest_choice(control, known));
}

}  // namespace

bool Joysticks::owns(const Expr& expr) const {
    return expr.kind == Expr::Kind::member && to_lower(expr.text).starts_with(prefix);
}

Value Joysticks::is_held(const Expr& expr, Resolver& resolver) {
    const std::string control = to_lower(expr.text.substr(prefix.size()));
    check_control(control, expr.span);
    Value player = resolver.assigned_value(expr.operands[0], false);
    if (player.known() > 1) {
        throw InputError(expr.operands[0].span, fmt::format("there is no joystick {}", expr.operands[0].span.text()),
                         "they are 0 and 1");
    }
    if (player.known() || !is_one_of(control, {"up", "down", "left", "right", "fire"})) {
        return Value::choice(std::move(player), named_test(1, control, expr.span, resolver),
                             named_test(0, control, expr.span, resolver));
    }
    // The buttons have a register each, side by side. The directions share one.
    const RegisterBit first = control_bit("joy0" + control).value_or(RegisterBit{});
    const RegisterBit second = control_bit("joy1" + control).value_or(RegisterBit{});
    const Operand address = Operand::hex(first.address).named(std::string(first.name));
    if (first.address != second.address) {
        indexed_rows_.emplace(first.name);
        return Value::inverse(Value::arithmetic(Operator::bit_and, Value::indexed(address, std::move(player)),
                                                Value::constant(Operand::hex(first.mask))));
    }
    indexed_rows_.insert("wg_joy_" + control);
    Value mask =
        Value::look_up({"wg_joy_" + control, {Operand::hex(first.mask), Operand::hex(second.mask)}}, std::move(player));
    return Value::inverse(Value::arithmetic(Operator::bit_and, Value::load(address), std::move(mask)));
}

Value Joysticks::value(const Expr& expr, Resolver& resolver) { return Value::as_number(is_held(expr, resolver)); }

std::optional<Value> Joysticks::condition(const Expr& expr, Resolver& resolver) {
    return owns(expr) ? std::optional(is_held(expr, resolver)) : std::nullopt;
}

void Joysticks::start_code(Context& context) {
    const ir::Limit limit{.most = 1, .message = "there is no joystick {}", .hint = "they are 0 and 1"};
    for (const std::string& row : indexed_rows_) context.out.program().checks.indexes.emplace(row, limit);
}

}  // namespace woodgrain::compiler::joysticks
