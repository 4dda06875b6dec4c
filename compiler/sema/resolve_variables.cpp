// What `var` adds to expressions: checked indexes, bits, and calls of routines that have parameters.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/sema/bind_statements.h"
#include "compiler/sema/held_values.h"
#include "compiler/sema/resolver.h"
#include "support/line_name.h"
#include "support/scoped_push.h"

namespace woodgrain::compiler {
namespace {

// `&&` and `||` may skip their second half, and a call works out its own arguments.
bool puts_off_operands(const Expr& expr) {
    return expr.kind == Expr::Kind::call || expr.is_binary(Operator::both) || expr.is_binary(Operator::either);
}

bool has_held_value(const Expr& expr) {
    return is_held(expr) || (!puts_off_operands(expr) && std::ranges::any_of(expr.operands, has_held_value));
}

Value after_steps(bound::Statements steps, SymbolId routine = SymbolId::none) {
    Value value{.kind = Value::Kind::call, .function = routine};
    value.steps = std::make_shared<const bound::Statements>(std::move(steps));
    return value;
}

std::string count_arguments(std::size_t count) {
    return count == 0 ? "no arguments" : count == 1 ? "1 argument" : fmt::format("{} arguments", count);
}

}  // namespace

const Symbol* Resolver::var_of(const Expr& expr) const {
    const Expr& name = expr.kind == Expr::Kind::index ? expr.operands[0] : expr;
    if (name.kind != Expr::Kind::name || name.symbol == SymbolId::none) return nullptr;
    const Symbol& symbol = analysis_.symbols[name.symbol];
    return symbol.is_var ? &symbol : nullptr;
}

Value Resolver::index_of(const Expr& expr) {
    const Symbol& variable = *var_of(expr);
    const std::string_view name = variable.source.text();
    if (expr.kind != Expr::Kind::index) {
        if (variable.length == 0) return Value::constant(0);
        throw InputError(expr.span, fmt::format("`{}` is an array, so it needs an index", name),
                         fmt::format("write `{}[0]`", name));
    }
    if (variable.length == 0) {
        throw InputError(expr.span, fmt::format("`{}` is not an array, so it takes no index", name),
                         fmt::format("an array is declared as in `var {}[5]`", name));
    }
    const Expr& written = expr.operands[1];
    const bool is_plain_number = written.kind == Expr::Kind::number || written.kind == Expr::Kind::negate;
    const bool is_known = is_plain_number && is_constant(written, analysis_.symbols);
    const ScopedPush mode(decimal_modes_, false);
    std::optional<int> known = is_known ? analysis_.symbols.evaluate(written).value : std::nullopt;
    Value index = known ? Value::constant(*known & 0xFF) : value(written);
    if (!known) known = index.known();
    if (known && (*known < 0 || *known >= variable.length)) {
        throw InputError(written.span, fmt::format("`{}` has no element {}", name, *known),
                         fmt::format("its indexes are 0 to {}", variable.length - 1));
    }
    return index;
}

bool Resolver::is_bit_var(const Expr& expr) const {
    const Symbol* variable = var_of(expr);
    return variable != nullptr && variable->type == ast::Type::bit;
}

Resolver::Bit Resolver::bit_of(const Expr& expr) {
    constexpr int bits_in_byte = 8;
    const Symbol& variable = *var_of(expr);
    const Value index = index_of(expr);
    if (variable.length == 0) return {Value::load(variable.operand), Value::constant(1 << variable.first_bit)};
    Value mask = Value::bit_mask(index);
    if (mask.kind == Value::Kind::bit_mask) mask.operand = variable.operand;
    if (variable.length <= bits_in_byte) return {Value::load(variable.operand), std::move(mask)};
    return {Value::indexed(variable.operand, Value::arithmetic(Operator::divide, index, Value::constant(bits_in_byte))),
            std::move(mask)};
}

Value Resolver::bit_test(const Expr& expr) {
    Bit bit = bit_of(expr);
    return Value::arithmetic(Operator::bit_and, std::move(bit.byte), std::move(bit.mask));
}

Expr Resolver::work_out_held(Expr expr, bound::Statements& steps) {
    if (!is_held(expr)) {
        if (puts_off_operands(expr)) return expr;
        for (Expr& operand : expr.operands) operand = work_out_held(std::move(operand), steps);
        return expr;
    }
    Expr held = std::move(expr.operands[0]);
    expr.operands.clear();
    const Routine* routine = analysis_.scopes.callee(held);
    if (routine != nullptr && routine->result != SymbolId::none) {
        add_call(held, steps);
        if (routine->result == expr.symbol) return expr;
        held = name_expr(analysis_.symbols[routine->result], held.span);
    }
    add_assignment(expr, held, *this, steps);
    return expr;
}

std::optional<Value> Resolver::after_held_values(const Expr& expr, bool is_test) {
    if (!analysis_.scopes.holds_values || !has_held_value(expr)) return std::nullopt;
    bound::Statements steps;
    const Expr rest = work_out_held(expr, steps);
    Value result = is_test ? Value::as_number(condition(rest)) : value(rest);
    Value whole = after_steps(std::move(steps));
    whole.parts.push_back(std::move(result));
    return whole;
}

void Resolver::add_call(const Expr& call, bound::Statements& steps) {
    const Routine& routine = *analysis_.scopes.callee(call);
    const std::size_t count = routine.header->parameters.size();
    if (routine.header->is_faulty) return;
    if (call.operands.size() != count) {
        throw InputError(call.span,
                         fmt::format("`{}` takes {}, not {}", call.text, count_arguments(count), call.operands.size()),
                         fmt::format("it is declared on {}", line_name(routine.name.span, call.span)));
    }
    const ScopedPush mode(decimal_modes_, false);
    std::vector<Expr> arguments;
    for (const Expr& argument : call.operands) arguments.push_back(work_out_held(argument, steps));
    // A call within an argument may use the parameters' bytes, so that argument goes first.
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < count; ++i) order.insert(makes_call(arguments[i]) ? order.begin() : order.end(), i);
    for (const std::size_t i : order) {
        const Symbol& parameter = analysis_.symbols[routine.frame.variables[i].symbol];
        add_assignment(name_expr(parameter, arguments[i].span), arguments[i], *this, steps);
    }
    steps.push_back({{}, bound::Jump{analysis_.symbols.find_label(call.text)->id, true}});
}

bool Resolver::makes_call(const Expr& expr) const {
    return (expr.kind == Expr::Kind::call && analysis_.scopes.routines.contains(expr.text)) ||
           std::ranges::any_of(expr.operands, [&](const Expr& operand) { return makes_call(operand); });
}

Value Resolver::function_call(const Expr& call) {
    const Routine& routine = *analysis_.scopes.callee(call);
    if (!routine.header->result) {
        throw InputError(call.span, fmt::format("`{}` is a sub, so it has no value", call.text),
                         "run it with `call`, or make it a `function`");
    }
    bound::Statements steps;
    add_call(call, steps);
    return after_steps(std::move(steps), analysis_.symbols.find_label(call.text)->id);
}

}  // namespace woodgrain::compiler
