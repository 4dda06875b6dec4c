#include "compiler/sema/symbols.h"

#include <fmt/core.h>

#include <cstdint>
#include <limits>

#include "compiler/sema/unknown_names.h"
#include "support/diagnostics.h"
#include "support/line_name.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

std::string_view assembler_spelling(const Expr& expr) {
    switch (expr.op) {
        case Operator::add: return "+";
        case Operator::subtract: return "-";
        case Operator::multiply: return "*";
        case Operator::divide: return "/";
        case Operator::remainder: return " % ";
        case Operator::bit_and: return "&";
        case Operator::bit_or: return "|";
        case Operator::bit_xor: return "^";
        case Operator::shift_left: return "<<";
        case Operator::shift_right: return ">>";
        case Operator::equal: return "==";
        case Operator::not_equal: return "!=";
        case Operator::less: return "<";
        case Operator::less_equal: return "<=";
        case Operator::greater: return ">";
        case Operator::greater_equal: return ">=";
        case Operator::both: return "&&";
        case Operator::either: return "||";
        default: throw InputError(expr.span, "this must be a constant, but it is only known as the game runs");
    }
}

int apply(const Expr& expr, std::int64_t a, std::int64_t b) {
    constexpr int widest_shift = 31;
    if (b == 0 && (expr.op == Operator::divide || expr.op == Operator::remainder))
        throw InputError(expr.span, "this divides by zero");
    const std::int64_t shift = b < 0 || b > widest_shift ? widest_shift : b;
    std::int64_t result = 0;
    switch (expr.op) {
        case Operator::add: result = a + b; break;
        case Operator::subtract: result = a - b; break;
        case Operator::multiply: result = a * b; break;
        case Operator::divide: result = a / b; break;
        case Operator::remainder: result = a % b; break;
        case Operator::bit_and: result = a & b; break;
        case Operator::bit_or: result = a | b; break;
        case Operator::bit_xor: result = a ^ b; break;
        case Operator::shift_left: result = a * (std::int64_t{1} << shift); break;
        case Operator::equal: return a == b ? 1 : 0;
        case Operator::not_equal: return a != b ? 1 : 0;
        case Operator::less: return a < b ? 1 : 0;
        case Operator::less_equal: return a <= b ? 1 : 0;
        case Operator::greater: return a > b ? 1 : 0;
        case Operator::greater_equal: return a >= b ? 1 : 0;
        case Operator::both: return a != 0 && b != 0 ? 1 : 0;
        case Operator::either: return a != 0 || b != 0 ? 1 : 0;
        default: result = a >> shift; break;
    }
    constexpr std::int64_t largest = std::numeric_limits<int>::max() / 2;
    if (result > largest || result < -largest) throw InputError(expr.span, "this value is far too big");
    return static_cast<int>(result);
}

}  // namespace

const Symbol* Symbols::find(const std::string& name) const {
    const auto found = values_.find(name);
    return found != values_.end() ? &(*this)[found->second] : nullptr;
}

const Symbol* Symbols::find_label(const std::string& name) const {
    const auto found = labels_.find(name);
    return found != labels_.end() ? &(*this)[found->second] : nullptr;
}

const Symbol& Symbols::get(const std::string& name, Span use) const {
    if (const Symbol* symbol = find(name)) return *symbol;
    throw unknown_name_error({name, use}, *this);
}

const Symbol& Symbols::get(const Expr& name) const {
    return name.symbol != SymbolId::none ? (*this)[name.symbol] : get(name.text, name.span);
}

void Symbols::check_is_free(const Word& name) const {
    const Symbol* old = find(name.text);
    if (old == nullptr || old->kind == SymbolKind::assembly) return;
    if (old->source.file != nullptr)
        throw InputError(name.span,
                         fmt::format("`{}` is already defined, on {}", name.text, line_name(old->source, name.span)));
    throw InputError(name.span,
                     fmt::format("`{}` is already {}", name.text,
                                 name.text.size() == 1 ? "a variable" : "one of the kernel's or the console's names"),
                     "choose another name");
}

Symbol& Symbols::add(const std::string& name, Symbol symbol) {
    const bool clashes = symbol.source.file != nullptr && kernel_labels.contains(name);
    symbol.operand = symbol.operand.named(clashes ? name + "__" : name);
    return add_literal(name, std::move(symbol));
}

Symbol& Symbols::add_literal(const std::string& name, Symbol symbol) {
    SymbolId& id = values_[name];
    if (id == SymbolId::none) id = add_unlisted(symbol.kind, {name});
    symbol.id = id;
    symbol.name = name;
    return (*this)[id] = std::move(symbol);
}

const Symbol& Symbols::add_label(SymbolKind kind, const Word& name, Bank bank) {
    SymbolId& id = labels_[name.text];
    if (id != SymbolId::none) return (*this)[id];
    id = add_unlisted(kind, name);
    (*this)[id].bank = bank;
    return (*this)[id];
}

SymbolId Symbols::add_unlisted(SymbolKind kind, const Word& name) {
    const auto id = static_cast<SymbolId>(all_.size() + 1);
    all_.push_back({.kind = kind, .source = name.span, .id = id, .name = name.text});
    return id;
}

Operand Symbols::evaluate(const Expr& expr) const {
    const auto signed_operand = [&](std::string_view sign, int offset) {
        const Operand operand = evaluate(expr.operands[0]);
        return operand.value ? Operand::number(offset - *operand.value) : Operand::formula(sign, {operand});
    };
    switch (expr.kind) {
        case Expr::Kind::number:
            if (expr.text.starts_with('$')) return Operand::hex(expr.value);
            return expr.text.starts_with('%') ? Operand::bits(expr.value) : Operand::number(expr.value);
        case Expr::Kind::string:
            if (expr.text.size() == 1) return Operand::number(static_cast<unsigned char>(expr.text[0]));
            throw InputError(expr.span, "text can only stand in a table");
        case Expr::Kind::fraction:
            throw InputError(expr.span, fmt::format("{} is not a whole number", expr.text),
                             "to name a fraction, use `def`");
        case Expr::Kind::name: return get(expr).operand;
        case Expr::Kind::value_of: return evaluate(expr.operands[0]);
        case Expr::Kind::low_byte: return evaluate(expr.operands[0]).low_byte();
        case Expr::Kind::high_byte: return evaluate(expr.operands[0]).high_byte();
        case Expr::Kind::negate: return signed_operand("-", 0);
        case Expr::Kind::complement: return signed_operand("~", -1);
        case Expr::Kind::invert: {
            const Operand operand = evaluate(expr.operands[0]);
            return operand.value ? Operand::number(*operand.value == 0 ? 1 : 0) : Operand::formula("!", {operand});
        }
        case Expr::Kind::binary: {
            const std::string_view sign = assembler_spelling(expr);
            const Operand a = evaluate(expr.operands[0]);
            const Operand b = evaluate(expr.operands[1]);
            if (a.value && b.value) return Operand::number(apply(expr, *a.value, *b.value));
            return Operand::formula(sign, {a, b});
        }
        default: throw InputError(expr.span, "this must be a constant, but it is only known as the game runs");
    }
}

Operand Symbols::evaluate_byte(const Expr& expr) const {
    Operand operand = evaluate(expr);
    check_fits_byte(operand, expr.span);
    return operand.value && *operand.value < 0 ? Operand::number(*operand.value & 0xFF) : operand;
}

void check_fits_byte(const Operand& operand, Span where) {
    if (!operand.value || (*operand.value >= -255 && *operand.value <= 255)) return;
    const std::string number = std::to_string(*operand.value);
    const bool has_only_bits =
        where.length > 5 && where.text()[0] != '%' && where.text().find_first_not_of("01", 1) == std::string_view::npos;
    const std::string what = where.text() == number ? number : fmt::format("`{}`, which is {},", where.text(), number);
    throw InputError(where, fmt::format("{} does not fit in a byte", what),
                     has_only_bits ? "a binary number starts with `%`" : "a byte holds 0 to 255");
}

}  // namespace woodgrain::compiler
