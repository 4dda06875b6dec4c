#include "compiler/sema/bind_variables.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "compiler/sema/bind_statements.h"
#include "compiler/sema/held_values.h"

namespace woodgrain::compiler {
namespace {

Expr element_expr(const Symbol& array, int index, Span where) {
    Expr element{.kind = Expr::Kind::index, .span = where};
    element.operands = {name_expr(array, where), number_expr(index, where)};
    return element;
}

// The last byte of a bit array may hold other bits too.
void fill_bits(const Symbol& array, const Expr& value, Resolver& resolver, bound::Statements& out) {
    constexpr int bits_in_byte = 8;
    const int whole_bytes = array.length / bits_in_byte;
    const Value ones =
        Value::choice(resolver.bit_test(element_expr(array, 0, value.span)), Value::constant(0xFF), Value::constant(0));
    const Value byte = is_constant(value, resolver.analysis().symbols)
                           ? Value::choice(resolver.condition(value), Value::constant(0xFF), Value::constant(0))
                           : ones;
    if (!byte.known()) add_assignment(element_expr(array, 0, value.span), value, resolver, out);
    if (whole_bytes > 0) out.push_back({{}, bound::Fill{array.operand, whole_bytes, byte}});
    if (const int rest = array.length % bits_in_byte; rest > 0) {
        out.push_back(
            {{},
             bound::AssignBit{Value::load(array.operand.plus(whole_bytes)), Value::constant((1 << rest) - 1), byte}});
    }
}

void fill(const Symbol& array, const Expr& value, Resolver& resolver, bound::Statements& out) {
    if (array.type == ast::Type::bit) return fill_bits(array, value, resolver, out);
    const bool has_two_bytes = array.type == ast::Type::word || array.type == ast::Type::fixed_8_8;
    if (value.kind == Expr::Kind::number && value.value == 0 && array.length * 2 <= Scopes::longest_array)
        return out.push_back(
            {{}, bound::Fill{array.operand, array.length * (has_two_bytes ? 2 : 1), Value::constant(0)}});
    add_assignment(element_expr(array, 0, value.span), value, resolver, out);
    if (auto* first = std::get_if<bound::Assign>(&out.back().content); first != nullptr && !has_two_bytes) {
        out.back().content = bound::Fill{array.operand, array.length, std::move(first->value)};
        return;
    }
    out.push_back({{}, bound::Fill{array.operand, array.length, Value::load(array.operand)}});
    const Operand second = array.operand.plus(array.length);
    if (has_two_bytes) out.push_back({{}, bound::Fill{second, array.length, Value::load(second)}});
}

// At power-on a 0 needs no store, and many numbers are shorter as a table that a loop copies.
void shorten_start(const Symbol& array, bound::Statements& stores) {
    constexpr int loop_size = 10;
    constexpr int instruction_size = 2;
    std::vector<Operand> numbers;
    std::set<int> different;
    for (const bound::Statement& statement : stores) {
        const auto* store = statement.as<bound::Assign>();
        if (store == nullptr || !store->value.known() || array.type == ast::Type::word) return;
        numbers.push_back(Operand::number(*store->value.known() & 0xFF));
        different.insert(*store->value.known());
    }
    std::erase_if(stores, [](const bound::Statement& store) { return store.as<bound::Assign>()->value.known() == 0; });
    different.erase(0);
    if (loop_size + array.length < instruction_size * (std::ssize(stores) + std::ssize(different)))
        stores = {{{}, bound::Fill{array.operand, array.length, {}, std::move(numbers)}}};
}

void give_values(const ast::Var& var, const std::vector<Expr>& values, Resolver& resolver, bound::Statements& out) {
    const Symbol& symbol = resolver.analysis().symbols.get(var.name.text, var.name.span);
    if (!symbol.is_var) return;  // after a mistake
    const Span name = var.name.span;
    const bool is_list = var.is_list && &values == &var.values;
    if (is_list && !var.length)
        throw InputError(name, fmt::format("`{}` is not an array, so it takes one value, without braces", name.text()));
    if (is_list && std::ssize(values) != symbol.length) {
        throw InputError(name,
                         fmt::format("`{}` has {} elements, but {} values", name.text(), symbol.length, values.size()));
    }
    if (!var.length) return add_assignment(name_expr(symbol, name), values[0], resolver, out);
    if (!is_list) return fill(symbol, values[0], resolver, out);
    bound::Statements stores;
    for (int index = 0; const Expr& value : values)
        add_assignment(element_expr(symbol, index++, name), value, resolver, stores);
    if (!symbol.is_local) shorten_start(symbol, stores);
    std::ranges::move(stores, std::back_inserter(out));
}

}  // namespace

void start_global(const ast::Var& var, Resolver& resolver, bound::Statements& out) {
    for (const Expr& value : var.values) {
        if (is_constant(value, resolver.analysis().symbols)) continue;
        resolver.value(value);  // An unknown name is the likelier mistake.
        throw InputError(
            value.span,
            fmt::format("`{}` gets its value at power-on, so that must be a constant", var.name.span.text()),
            "assign to it in a statement of its own");
    }
    const auto is_zero = [](const Expr& value) { return value.kind == Expr::Kind::number && value.value == 0; };
    if (var.is_list || !std::ranges::all_of(var.values, is_zero)) give_values(var, var.values, resolver, out);
}

void start_local(const ast::Var& var, Resolver& resolver, bound::Statements& out) {
    var.values.empty() ? clear_local(var, resolver, out) : give_values(var, var.values, resolver, out);
}

void clear_local(const ast::Var& var, Resolver& resolver, bound::Statements& out) {
    give_values(var, {number_expr(0, var.name.span)}, resolver, out);
}

}  // namespace woodgrain::compiler
