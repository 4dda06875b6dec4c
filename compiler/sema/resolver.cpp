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
    const Formats formats = formats_of(expr, analysis_.symbols);
    if (is_calculation(expr)) {
        const bool is_lone_number = expr.kind == Expr::Kind::negate && !is_calculation(expr.operands[0]);
        if (const auto number = is_lone_number ? std::nullopt : exact_value(expr))
            return Value::constant(*number & 0xFF);
        if (formats.needs_16_bits() || formats.has_4_4) return whole_number(expr).low_byte();
    } else if (formats.has_4_4 && formats.has_fixed_var) {
        return assigned_value(expr, false);
    }
    switch (expr.kind) {
        case Expr::Kind::fraction: return Value::constant(static_cast<int>(expr.fraction));
        case Expr::Kind::name: return name_value(expr);
        case Expr::Kind::negate:
            if (expr.operands[0].kind == Expr::Kind::fraction)
                return Value::constant(static_cast<int>(256 - expr.operands[0].fraction));
            return Value::arithmetic(Operator::subtract, Value::constant(0), value(expr.operands[0]),
                                     decimal_modes_.back());
        case Expr::Kind::complement:
            return Value::arithmetic(Operator::bit_xor, masked_byte(expr.operands[0]), Value::constant(0xFF));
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
    if (is_rand(name)) return {.kind = Value::Kind::random};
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

Value Resolver::stored_byte(const Expr& variable) {
    return variable.kind == Expr::Kind::index ? element(variable) : name_value(variable);
}

// A mask sees all of a 4.4 value's byte.
Value Resolver::masked_byte(const Expr& operand) {
    return formats_of(operand, analysis_.symbols).has_4_4 ? fixed_point(operand, 16).low_byte() : value(operand);
}

Value Resolver::leading_value(const Expr& expr) {
    // Published games rely on batari Basic taking this name for `rand`.
    if (expr.is_name("rand16") && symbol_of(expr) != nullptr) {
        messages_.warn(Warning::slip, expr.span, "`rand16` is taken as `rand` here", "write `rand`");
        return {.kind = Value::Kind::random};
    }
    return masked_byte(expr);
}

Value Resolver::arithmetic(const Expr& expr) {
    const Expr& right = expr.operands[1];
    if (is_bitwise(expr) && is_bitwise(right) && !right.is_bracketed && expr.op != right.op &&
        (expr.op == Operator::bit_and || right.op != Operator::bit_and)) {
        messages_.warn(Warning::bitwise_grouping, right.span,
                       "`&`, `|` and `^` group from the right, so this is worked out first",
                       "brackets make the order plain");
    }
    if (auto quotient = negative_quotient(expr)) return std::move(*quotient);
    Value first = leading_value(expr.operands[0]);
    return Value::arithmetic(expr.op, std::move(first), masked_byte(right), decimal_modes_.back());
}

// `-8 / x`, `x / -2` and `-x / 2` divide the sizes, and then take the sign.
std::optional<Value> Resolver::negative_quotient(const Expr& division) {
    const auto is_negative = [&](const Expr& side) {
        const auto number = exact_constant(side, analysis_.symbols);
        return number ? *number < 0 : side.kind == Expr::Kind::negate && !side.is_bracketed;
    };
    const Expr& left = division.operands[0];
    const Expr& right = division.operands[1];
    if (division.op != Operator::divide || (!is_negative(left) && !is_negative(right))) return std::nullopt;
    const auto opposite = [](Value byte) {
        return Value::arithmetic(Operator::subtract, Value::constant(0), std::move(byte));
    };
    const auto size = [&](const Expr& side) {
        if (!is_negative(side)) return value(side);
        return side.kind == Expr::Kind::negate ? value(side.operands[0]) : opposite(value(side));
    };
    const ScopedPush mode(decimal_modes_, false);
    Value dividend = size(left);
    Value quotient = Value::arithmetic(Operator::divide, std::move(dividend), size(right));
    return is_negative(left) != is_negative(right) ? opposite(std::move(quotient)) : quotient;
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
    if (is_one_of(to_lower(call.text), {"touches", "hits"})) {
        throw InputError(call.span, fmt::format("`{}` takes two actors", call.text),
                         "for sprites, missiles and the ball, write `collision(player0, ball)`");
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
    const bool is_4_4 = formats_of(expr, analysis_.symbols).has_4_4;
    if (is_4_4 && !is_calculation(expr))
        return Value::arithmetic(Operator::divide, stored_byte(expr), Value::constant(16));
    const ScopedPush mode(decimal_modes_, is_decimal);
    return is_4_4 ? value(expr) : leading_value(expr);
}

Value Resolver::selector(const Expr& expr) {
    if (!formats_of(expr, analysis_.symbols).needs_16_bits()) return value(expr);
    bound::Statements steps;
    const Number number = whole_number(work_out_held(expr, steps));
    Value choice = number.low_byte();
    if (!number.range.is_within(byte_range) && !number.range.is_within(signed_byte_range)) {
        check_repeatable(number.pair, expr);
        choice = Value::choice(number.high_byte(), Value::constant(0xFF), std::move(choice));
    }
    if (steps.empty()) return choice;
    Value after_steps = Value::node(Value::Kind::call, {}, std::move(choice));
    after_steps.steps = std::make_shared<const bound::Statements>(std::move(steps));
    return after_steps;
}

Value Resolver::place(const Expr& expr) {
    if (Feature* feature = owner_of(expr)) return feature->place(expr, *this);
    if (is_bit_var(expr)) {
        throw InputError(expr.span, fmt::format("`{}` is a bit, and this needs a whole byte", expr.span.text()),
                         "a bit is set as in `alive = 1`");
    }
    if (formats_of(expr, analysis_.symbols).has_word) {
        throw InputError(expr.span, fmt::format("`{}` is a word, and this needs a byte", expr.span.text()),
                         "use a byte variable here, and then assign it to the word");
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
    const int last = formats_of(bit.operands[0], analysis_.symbols).has_word ? 15 : 7;
    Value number = value(bit.operands[1]);
    if (number.known() > last) {
        throw InputError(bit.operands[1].span,
                         fmt::format("`{}` has no bit {}", bit.operands[0].span.text(), *number.known()),
                         fmt::format("its bits are numbered 0 to {}", last));
    }
    return Value::bit_mask(std::move(number));
}

Value Resolver::bit_value(const Expr& bit) {
    const Expr& variable = bit.operands[0];
    if (!formats_of(variable, analysis_.symbols).has_word) {
        Value byte = masked_byte(variable);
        return Value::arithmetic(Operator::bit_and, std::move(byte), mask_of(bit));
    }
    const Number word = stored_pair(variable);
    const Value is_high = Value::arithmetic(Operator::bit_and, value(bit.operands[1]), Value::constant(8));
    check_repeatable(is_high, bit.operands[1]);
    return Value::arithmetic(Operator::bit_and, Value::choice(is_high, word.high_byte(), word.low_byte()),
                             mask_of(bit));
}

Value Resolver::place_of_bit(const Expr& bit) {
    const Expr& variable = bit.operands[0];
    if (!formats_of(variable, analysis_.symbols).has_word) return place(variable);
    const auto number = value(bit.operands[1]).known();
    if (!number) {
        throw InputError(bit.operands[1].span, "a word's bit that is assigned to must have a constant number",
                         "use a mask with `|` or `&`, or an array of bits");
    }
    const Number word = stored_pair(variable);
    return *number < 8 ? word.low_byte() : word.high_byte();
}

}  // namespace woodgrain::compiler
