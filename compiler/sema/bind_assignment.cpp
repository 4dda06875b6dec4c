// An assignment's target decides how its value is worked out.
#include <fmt/core.h>

#include "compiler/sema/bind_statements.h"
#include "compiler/sema/held_values.h"

namespace woodgrain::compiler {
namespace {

bool is_unrepeatable(const Value& part) {
    return part.kind == Value::Kind::call || part.kind == Value::Kind::random || part.kind == Value::Kind::stream;
}

bound::AssignBit bind_bit(const Expr& target, const Expr& value, Resolver& resolver) {
    Resolver::Bit bit = target.kind == Expr::Kind::bit
                            ? Resolver::Bit{resolver.place_of_bit(target), resolver.mask_of(target)}
                            : resolver.bit_of(target);
    if (bit.byte.contains(is_unrepeatable) || bit.mask.contains(is_unrepeatable)) {
        throw InputError(target.span,
                         "the index or number of a bit that is assigned to can't use `rand`, `sread` or a function",
                         "put it in a variable first");
    }
    return {std::move(bit.byte), std::move(bit.mask), resolver.condition(value)};
}

// A number that is written out must be one that the `var` can hold. In hexadecimal or binary it is a pattern of bits.
void check_fits_var(const Symbol& variable, const Expr& value, const Symbols& symbols) {
    const bool is_negative = value.kind == Expr::Kind::negate;
    const Expr& size = is_negative ? value.operands[0] : value;
    const Symbol* constant = variable_in(size, symbols);
    const bool is_pattern =
        size.text.starts_with('$') || size.text.starts_with('%') || (constant != nullptr && constant->is_hex);
    if (is_calculation(size) || is_pattern) return;
    const double number =
        (size.kind == Expr::Kind::fraction ? size.fraction : exact_constant(size, symbols).value_or(0)) *
        (is_negative ? -1 : 1);
    const bool is_signed = variable.type == ast::Type::signed_byte;
    if (is_signed ? number >= -128 && number <= 127
                  : variable.type != ast::Type::fixed_4_4 || (number >= -8 && number < 16))
        return;
    throw InputError(
        value.span,
        fmt::format("{} does not fit in {}", value.span.text(), is_signed ? "a signed byte" : "a 4.4 value"),
        is_signed ? "that holds -128 to 127" : "that holds -8 to 7.9375; an 8.8 one holds more");
}

bound::Statement::Content bind_store(const Expr& target, const Expr& value, bool is_decimal, Resolver& resolver) {
    if (target.kind == Expr::Kind::bit || resolver.is_bit_var(target)) return bind_bit(target, value, resolver);
    const Analysis& analysis = resolver.analysis();
    const Formats formats = formats_of(target, analysis.symbols);
    const Symbol* variable = resolver.var_of(target);
    if (variable != nullptr) check_fits_var(*variable, value, analysis.symbols);
    if (formats.has_word || formats.has_8_8) {
        Value place = resolver.stored_pair(target).pair;
        return bound::AssignPair{std::move(place), resolver.assigned_number(target, value, is_decimal).pair,
                                 variable != nullptr ? std::max(variable->length, 1) : 0};
    }
    Value place = resolver.place(target);
    if (formats.has_signed || formats.has_4_4)
        return bound::Assign{std::move(place), resolver.assigned_number(target, value, is_decimal).low_byte()};
    if (resolver.is_score(target)) return bind_score(value, resolver);
    if (analysis.target.kernel->facts.has_hardware_rand && resolver.is_rand(target))
        return bound::Seed{resolver.assigned_value(value, is_decimal)};
    return bound::Assign{std::move(place), resolver.assigned_value(value, is_decimal)};
}

}  // namespace

bound::Statement::Content bind_assignment(const ast::Assign& assignment, Resolver& resolver) {
    if (!resolver.analysis().scopes.holds_values)
        return bind_store(assignment.target, assignment.value, assignment.is_decimal, resolver);
    bound::Sequence sequence;
    const Expr value = resolver.work_out_held(assignment.value, sequence.steps);
    const Expr target = resolver.work_out_held(assignment.target, sequence.steps);
    bound::Statement::Content store = bind_store(target, value, assignment.is_decimal, resolver);
    if (sequence.steps.empty()) return store;
    sequence.steps.push_back({{}, std::move(store)});
    return sequence;
}

// `++` moves one raw byte, except of a word and of the score.
bound::Statement::Content bind_step(const ast::Step& step, Resolver& resolver) {
    const Expr& target = step.target;
    const bool is_word = formats_of(target, resolver.analysis().symbols).has_word;
    if (!is_word && !resolver.is_score(target)) return bound::Step{resolver.place(target), step.is_up};
    if (is_word) Resolver::check_repeatable(resolver.stored_pair(target).pair, target);
    const Operator op = step.is_up ? Operator::add : Operator::subtract;
    return bind_assignment({target, binary_expr(op, target, number_expr(1, target.span))}, resolver);
}

void add_assignment(const Expr& target, const Expr& value, Resolver& resolver, bound::Statements& out) {
    out.push_back({{}, bind_assignment({target, value}, resolver)});
}

}  // namespace woodgrain::compiler
