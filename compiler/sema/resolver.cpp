// Byte values, and the places that can hold them.
#include "compiler/sema/resolver.h"

#include <fmt/core.h>

#include <utility>

#include "compiler/syntax/advice.h"
#include "support/scoped_push.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr std::size_t most_arguments = 6;

}  // namespace

Feature* Resolver::owner_of(const Expr& expr) const {
    for (const auto& feature : analysis_.language.features) {
        if (feature->owns(expr)) return feature.get();
    }
    return nullptr;
}

const Symbol* Resolver::symbol_of(const Expr& expr) const {
    if (expr.kind != Expr::Kind::name || control(expr) || owner_of(expr) != nullptr) return nullptr;
    return &analysis_.symbols.get(expr);
}

SymbolKind Resolver::kind_of(const Expr& expr) const {
    const Symbol* symbol = symbol_of(expr);
    return symbol != nullptr ? symbol->kind : SymbolKind::variable;
}

bool Resolver::is_rand(const Expr& expr) const {
    const Symbol* symbol = symbol_of(expr);
    return symbol != nullptr && symbol->name == "rand";
}

Value Resolver::value(const Expr& expr) {
    if (auto later = after_held_values(expr, false)) return std::move(*later);
    if (Feature* feature = owner_of(expr)) return feature->value(expr, *this);
    const bool is_logical = expr.is_binary(Operator::both) || expr.is_binary(Operator::either);
    if (is_logical && !is_condition(expr.operands[0]) && !is_condition(expr.operands[1])) {
        messages_.differs_from_bb(expr.span, "this is a test, and gives 1 or 0",
                                  expr.op == Operator::both ? "`&&` here is `&`" : "`||` here is `|`");
    }
    if (is_condition(expr)) return Value::as_number(condition(expr));
    switch (expr.kind) {
        case Expr::Kind::fraction: return Value::constant(static_cast<int>(expr.fraction));
        case Expr::Kind::name: return name_value(expr);
        case Expr::Kind::negate:
            if (expr.operands[0].kind == Expr::Kind::fraction)
                return Value::constant(static_cast<int>(256 - expr.operands[0].fraction));
            return Value::arithmetic(Operator::subtract, Value::constant(0), value(expr.operands[0]),
                                     decimal_modes_.back());
        case Expr::Kind::complement:
            return Value::arithmetic(Operator::bit_xor, value(expr.operands[0]), Value::constant(0xFF));
        case Expr::Kind::value_of:
            // batari Basic reads `#-x` as 0 - x.
            if (expr.operands[0].kind == Expr::Kind::negate) return value(expr.operands[0]);
            return Value::constant(analysis_.symbols.evaluate_byte(expr));
        case Expr::Kind::binary: return arithmetic(expr);
        case Expr::Kind::index: return element(expr);
        case Expr::Kind::call: return call(expr);
        default: return Value::constant(analysis_.symbols.evaluate_byte(expr));
    }
}

Value Resolver::name_value(const Expr& name) {
    const Symbol& symbol = *symbol_of(name);
    if (symbol.kind == SymbolKind::function) {
        throw InputError(name.span, fmt::format("`{}` is a function", name.text),
                         fmt::format("call it as `{}(…)`", name.text));
    }
    if (symbol.is_var) return Value::indexed(symbol.operand, index_of(name));
    if (symbol.kind != SymbolKind::constant) return Value::load(symbol.operand);
    check_fits_byte(symbol.operand, name.span);
    return Value::constant(symbol.operand);
}

Value Resolver::element(const Expr& expr) {
    if (const Symbol* array = var_of(expr)) return Value::indexed(array->operand, index_of(expr));
    const Expr& base = expr.operands[0];
    const Symbol* symbol = symbol_of(base);
    if (symbol == nullptr && base.kind != Expr::Kind::number)
        throw InputError(base.span, "only a variable or a table can take an index");
    const ScopedPush mode(decimal_modes_, false);
    Value index = value(expr.operands[1]);
    if (symbol == nullptr) return Value::indexed(analysis_.symbols.evaluate(base), std::move(index));
    if (symbol->bank && index.known() >= symbol->length && !analysis_.target.data_is_out_of_line) {
        messages_.warn(Warning::index_past_table, expr.operands[1].span,
                       fmt::format("`{}` has only {} entries, counted from 0", base.text, symbol->length));
    }
    return Value::indexed(symbol->operand, std::move(index));
}

Value Resolver::stepping_value(const Expr& expr) {
    // Published games rely on batari Basic taking this name for `rand`.
    if (expr.is_name("rand16") && symbol_of(expr) != nullptr) {
        messages_.warn(Warning::slip, expr.span, "`rand16` is taken as `rand` here", "write `rand`");
        return {.kind = Value::Kind::random};
    }
    return is_rand(expr) ? Value{.kind = Value::Kind::random} : value(expr);
}

Value Resolver::arithmetic(const Expr& expr) {
    const Expr& right = expr.operands[1];
    if (is_bitwise(expr) && is_bitwise(right) && !right.is_bracketed && expr.op != right.op &&
        (expr.op == Operator::bit_and || right.op != Operator::bit_and)) {
        messages_.warn(Warning::bitwise_grouping, right.span,
                       "`&`, `|` and `^` group from the right, so this is worked out first",
                       "brackets make the order plain");
    }
    warn_if_rand(right);
    Value first = stepping_value(expr.operands[0]);
    return Value::arithmetic(expr.op, std::move(first), value(right), decimal_modes_.back());
}

void Resolver::warn_if_rand(const Expr& expr) {
    if (!is_rand(expr) || analysis_.target.kernel->facts.has_hardware_rand) return;
    messages_.warn(Warning::rand_not_stepped, expr.span, "`rand` repeats its last value here",
                   "for a new one, start a bracket with it: `(rand & 255)`");
}

void Resolver::refuse_call(const Expr& call) const {
    std::vector<std::string_view> names{"collision", "pfread", "sread"};
    for (const Symbol& symbol : analysis_.symbols.all()) {
        if (symbol.kind == SymbolKind::function) names.emplace_back(symbol.name);
    }
    for (const auto& [routine, details] : analysis_.scopes.routines) names.emplace_back(routine);
    const Span name = name_of(call).span;
    std::string hint = advice_on_name(call.text);
    if (call.symbol != SymbolId::none) {
        throw InputError(name, fmt::format("`{}` is not a function", call.text),
                         hint.empty() ? "an index goes in `[ ]`, and a bit in `{ }`" : hint);
    }
    if (analysis_.symbols.find_label(call.text) != nullptr) hint = "call a label with `gosub`";
    throw InputError::unknown_name(call.text, name, fmt::format("there is no function `{}`", call.text),
                                   hint.empty() ? did_you_mean(nearest_word(call.text, names)) : hint);
}

Value Resolver::call(const Expr& expr) {
    if (analysis_.scopes.callee(expr) != nullptr) return function_call(expr);
    if (to_lower(expr.text) == "sread" && expr.symbol == SymbolId::none) {
        const Symbol* pointer = expr.operands.size() == 1 ? symbol_of(expr.operands[0]) : nullptr;
        if (pointer == nullptr || pointer->kind == SymbolKind::table || pointer->operand.value >= 0xFF) {
            throw InputError(expr.span,
                             fmt::format("`{}` needs the name of an `sdata` in its brackets", expr.span.text()),
                             "a `data` table is read with an index: `table[x]`");
        }
        return {.kind = Value::Kind::stream, .operand = pointer->operand};
    }
    const Symbol* function = expr.symbol != SymbolId::none ? &analysis_.symbols[expr.symbol] : nullptr;
    if (function == nullptr || (function->kind != SymbolKind::function && function->kind != SymbolKind::assembly))
        refuse_call(expr);
    if (expr.operands.size() > most_arguments)
        throw InputError(expr.operands[most_arguments].span,
                         fmt::format("a function takes at most {} arguments", most_arguments));
    Value call{.kind = Value::Kind::call, .function = function->id};
    for (const Expr& argument : expr.operands) call.parts.push_back(value(argument));
    return call;
}

Value Resolver::assigned_value(const Expr& expr, bool is_decimal) {
    if (expr.is_binary(Operator::both) && !expr.is_bracketed && !is_condition(expr.operands[0]) &&
        expr.operands[1].is_binary(Operator::equal) && !expr.operands[1].is_bracketed) {
        throw InputError(
            expr.operands[1].span,
            fmt::format("`&&` joins tests, so it can't join on `{}` as a statement", expr.operands[1].span.text()),
            "statements are parted by `:`");
    }
    if (kind_of(expr) == SymbolKind::fixed_4_4)
        return Value::arithmetic(Operator::divide, value(expr), Value::constant(16));
    const ScopedPush mode(decimal_modes_, is_decimal);
    return stepping_value(expr);
}

Value Resolver::place(const Expr& expr) {
    if (Feature* feature = owner_of(expr)) return feature->place(expr, *this);
    if (is_bit_var(expr)) {
        throw InputError(expr.span, fmt::format("`{}` is a bit, and this needs a whole byte", expr.span.text()),
                         "a bit is set as in `alive = 1`");
    }
    if (var_of(expr) != nullptr) return element(expr);
    const Expr& name = expr.kind == Expr::Kind::index ? expr.operands[0] : expr;
    // A number is an address here.
    if (name.kind == Expr::Kind::number && name.text.starts_with('$'))
        return &name == &expr ? Value::load(analysis_.symbols.evaluate(name)) : element(expr);
    if (name.kind == Expr::Kind::call && !is_condition(name)) refuse_call(name);
    const Symbol* symbol = symbol_of(name);
    if (symbol == nullptr)
        throw InputError(name.span,
                         fmt::format("`{}` is not a variable, so it can't be assigned to", name.span.text()));
    // A constant that holds an address serves as a variable in batari Basic, but a small number is no address.
    const bool is_address = symbol->operand.value >= 0x1000 || (symbol->is_hex && symbol->operand.value >= 0x80);
    if ((symbol->kind == SymbolKind::constant && &name == &expr && !is_address) ||
        symbol->kind == SymbolKind::function) {
        throw InputError(name.span,
                         fmt::format("`{}` is a {}, so it can't be assigned to", name.text,
                                     symbol->kind == SymbolKind::constant ? "constant" : "function"),
                         "`dim` names a variable");
    }
    return &name == &expr ? Value::load(symbol->operand) : element(expr);
}

Value Resolver::mask_of(const Expr& bit) {
    Value number = value(bit.operands[1]);
    if (number.known() > 7) {
        throw InputError(bit.operands[1].span,
                         fmt::format("`{}` has no bit {}", bit.operands[0].span.text(), *number.known()),
                         "bits are numbered 0 to 7");
    }
    return Value::bit_mask(std::move(number));
}

}  // namespace woodgrain::compiler
