// An assignment's target decides how its value is worked out.
#include "compiler/sema/bind_statements.h"

namespace woodgrain::compiler {
namespace {

bool is_unrepeatable(const Value& part) {
    return part.kind == Value::Kind::call || part.kind == Value::Kind::random || part.kind == Value::Kind::stream;
}

bound::AssignBit bind_bit(const Expr& target, const Expr& value, Resolver& resolver) {
    Resolver::Bit bit = target.kind == Expr::Kind::bit
                            ? Resolver::Bit{resolver.place(target.operands[0]), resolver.mask_of(target)}
                            : resolver.bit_of(target);
    if (bit.byte.contains(is_unrepeatable) || bit.mask.contains(is_unrepeatable)) {
        throw InputError(target.span,
                         "the index or number of a bit that is assigned to can't use `rand`, `sread` or a function",
                         "put it in a variable first");
    }
    return {std::move(bit.byte), std::move(bit.mask), resolver.condition(value)};
}

bound::Statement::Content bind_store(const Expr& target, const Expr& value, bool is_decimal, Resolver& resolver) {
    if (target.kind == Expr::Kind::bit || resolver.is_bit_var(target)) return bind_bit(target, value, resolver);
    Value place = resolver.place(target);
    const Symbol* symbol = resolver.symbol_of(target);
    const SymbolKind kind = resolver.kind_of(target);
    if (kind == SymbolKind::fixed_8_8)
        return bound::AssignWide{symbol->operand, symbol->fraction, resolver.value_8_8(value)};
    if (kind == SymbolKind::fixed_4_4) return bound::Assign{std::move(place), resolver.value_4_4(value, target)};
    // In batari Basic `score = rand` sets the top byte.
    if (symbol != nullptr && symbol->name == "score" && !value.is_name("rand")) return bind_score(value, resolver);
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

void add_assignment(const Expr& target, const Expr& value, Resolver& resolver, bound::Statements& out) {
    out.push_back({{}, bind_assignment({target, value}, resolver)});
}

}  // namespace woodgrain::compiler
