#include <fmt/core.h>

#include "compiler/sema/controls.h"
#include "compiler/sema/resolver.h"
#include "compiler/sema/unknown_names.h"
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
    if (expr.kind == Expr::Kind::bit) return bit_value(expr);
    if (expr.kind == Expr::Kind::invert) return Value::inverse(condition(expr.operands[0]));
    if (expr.is_binary(Operator::both) || expr.is_binary(Operator::either)) {
        Value first = condition(expr.operands[0]);
        return Value::logical(expr.op, std::move(first), condition(expr.operands[1]));
    }
    return is_condition(expr) ? comparison(expr) : truth(expr);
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
    for (const Expr& operand : call.operands) {
        const Expr& name = operand.kind == Expr::Kind::index ? operand.operands[0] : operand;
        if (is_collision_object(name.text) || find_object(name.text, analysis_.symbols) == nullptr) continue;
        throw InputError(operand.span, fmt::format("`collision` can't test `{}`", name.text),
                         "it takes sprites, such as `player0`; `touches` takes two actors");
    }
    const auto object = [](const Expr& expr) {
        return Word{expr.kind == Expr::Kind::name ? expr.text : std::string(expr.span.text()), expr.span};
    };
    return masked_register(collision_bit(object(call.operands[0]), object(call.operands[1])));
}

}  // namespace woodgrain::compiler
