#include <fmt/core.h>

#include "compiler/sema/controls.h"
#include "compiler/sema/resolver.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

Value masked_register(const RegisterBit& bit) {
    return Value::arithmetic(Operator::bit_and, Value::load(Operand::hex(bit.address).named(std::string(bit.name))),
                             Value::constant(Operand::hex(bit.mask)));
}

bool is_call_of(const Expr& expr, std::string_view name) {
    return expr.kind == Expr::Kind::call && equals_ignoring_case(expr.text, name);
}

std::optional<int> player_number(const Expr& object) {
    const std::string name = to_lower(object.text.substr(object.text.starts_with('_') ? 1 : 0));
    if (name.size() != 7 || !name.starts_with("player") || !is_digit(name[6])) return std::nullopt;
    return name[6] - '0';
}

}  // namespace

std::optional<Value> Resolver::control(const Expr& name) const {
    if (name.kind != Expr::Kind::name || name.symbol != SymbolId::none) return std::nullopt;
    const auto bit = control_bit(name.text);
    if (!bit) return std::nullopt;
    return Value::inverse(masked_register(*bit));
}

bool Resolver::is_condition(const Expr& expr) const {
    if (expr.kind == Expr::Kind::binary)
        return is_comparison(expr.op) || expr.op == Operator::both || expr.op == Operator::either;
    return expr.kind == Expr::Kind::invert || expr.kind == Expr::Kind::bit || is_call_of(expr, "collision") ||
           is_call_of(expr, "pfread") || control(expr) || is_bit_var(expr);
}

Value Resolver::condition(const Expr& expr) {
    if (auto later = after_held_values(expr, true)) return std::move(*later);
    if (is_bit_var(expr)) return bit_test(expr);
    for (const auto& feature : analysis_.language.features) {
        if (auto test = feature->condition(expr, *this)) return std::move(*test);
    }
    if (auto held = control(expr)) return std::move(*held);
    if (is_call_of(expr, "collision")) return collision(expr);
    if (is_call_of(expr, "pfread")) {
        if (expr.operands.size() != 2) throw InputError(expr.span, "`pfread` takes a column and a row");
        return {.kind = Value::Kind::playfield_test, .parts = {value(expr.operands[0]), value(expr.operands[1])}};
    }
    if (expr.kind == Expr::Kind::bit)
        return Value::arithmetic(Operator::bit_and, value(expr.operands[0]), mask_of(expr));
    if (expr.kind == Expr::Kind::invert) {
        const Expr& operand = expr.operands[0];
        if (operand.kind != Expr::Kind::binary || !is_comparison(operand.op) || operand.is_bracketed)
            return Value::inverse(condition(operand));
        messages_.warn(Warning::not_ignored, {expr.span.file, expr.span.offset, 1},
                       "`!` before a comparison does nothing",
                       "use the opposite comparison, or put this one in brackets");
        return condition(operand);
    }
    if (expr.is_binary(Operator::both) || expr.is_binary(Operator::either)) {
        Value first = condition(expr.operands[0]);
        return Value::logical(expr.op, std::move(first), condition(expr.operands[1]));
    }
    if (is_condition(expr)) return comparison(expr);
    if (expr.is_binary(Operator::bit_and) && !expr.is_bracketed && is_rand(expr.operands[0])) {
        warn_if_rand(expr.operands[0]);
        return Value::arithmetic(Operator::bit_and, value(expr.operands[0]), value(expr.operands[1]));
    }
    return compared_value(expr);
}

Value Resolver::compared_value(const Expr& expr) {
    if (expr.is_bracketed) return stepping_value(expr);
    warn_if_rand(expr);
    return value(expr);
}

Value Resolver::comparison(const Expr& expr) {
    const Expr& left = expr.operands[0];
    if (left.kind == Expr::Kind::binary && is_comparison(left.op) && !left.is_bracketed) {
        throw InputError(expr.span, fmt::format("`{}` chains two comparisons", expr.span.text()),
                         "join them with `&&` or `||`");
    }
    const Expr& right = expr.operands[1];
    const bool is_equality = expr.op == Operator::equal || expr.op == Operator::not_equal;
    if (is_equality && is_bit_var(left) && right.kind == Expr::Kind::number && right.value <= 1)
        return (right.value == 1) == (expr.op == Operator::equal) ? bit_test(left) : Value::inverse(bit_test(left));
    if (auto exact = fixed_point_comparison(expr)) return std::move(*exact);
    Value first = compared_value(left);
    return Value::comparison(expr.op, std::move(first), compared_value(expr.operands[1]));
}

Value Resolver::collision(const Expr& call) const {
    if (call.operands.size() != 2)
        throw InputError(call.span, "`collision` takes two objects, as in `collision(player0,ball)`");
    const auto first = player_number(call.operands[0]);
    const auto second = player_number(call.operands[1]);
    const bool is_hardware_pair = first && second && *first + *second == 1 && !call.operands[1].text.starts_with('_');
    if (analysis_.target.kernel->facts.compares_any_players && first && second && !is_hardware_pair) {
        return {.kind = Value::Kind::virtual_collision, .parts = {Value::constant(*first), Value::constant(*second)}};
    }
    const auto object = [](const Expr& expr) {
        return Word{expr.kind == Expr::Kind::name ? expr.text : std::string(expr.span.text()), expr.span};
    };
    return masked_register(collision_bit(object(call.operands[0]), object(call.operands[1])));
}

}  // namespace woodgrain::compiler
