#include "compiler/codegen/sums.h"

#include <algorithm>

#include "compiler/codegen/value_code.h"

namespace woodgrain::compiler {
namespace {

struct Term {
    const Value* value = nullptr;
    int factor = 1;
};

void list_terms(const Value& value, int factor, std::vector<Term>& terms) {
    if (value.is_arithmetic(Operator::add) || value.is_arithmetic(Operator::subtract)) {
        list_terms(value.parts[0], factor, terms);
        list_terms(value.parts[1], value.op == Operator::add ? factor : -factor, terms);
    } else if (value.is_arithmetic(Operator::multiply) && value.parts[1].known()) {
        terms.push_back({value.parts.data(), factor * *value.parts[1].known()});
    } else {
        terms.push_back({&value, factor});
    }
}

bool reads_a_chip(const Value& value) {
    return value.contains([](const Value& part) {
        const bool is_read = part.kind == Value::Kind::load || part.kind == Value::Kind::indexed;
        return is_read &&
               (part.operand.is_external || (part.operand.value && (*part.operand.value & 0x1280) != 0x0080));
    });
}

}  // namespace

std::optional<Value> collect_terms(const Value& sum) {
    constexpr std::size_t most_terms = 16;
    if (!sum.is_arithmetic(Operator::add) && !sum.is_arithmetic(Operator::subtract)) return std::nullopt;
    std::vector<Term> written;
    list_terms(sum, 1, written);
    if (written.size() > most_terms) return std::nullopt;
    std::vector<Term> terms;
    int number = 0;
    int numbers = 0;
    for (const Term& term : written) {
        const auto like =
            std::find_if(terms.begin(), terms.end(), [&](const Term& other) { return *other.value == *term.value; });
        if (const auto known = term.value->known()) {
            number += *known * term.factor;
            ++numbers;
        } else if (like != terms.end()) {
            like->factor += term.factor;
        } else {
            terms.push_back(term);
        }
    }
    // A term that needs working out is best added first, while A is free. The second can change places with the first.
    const auto needs_a = [](const Term& term) {
        return term.factor > 1 || (term.factor == 1 && !term.value->is_simple());
    };
    const auto worked_out = std::find_if(written.begin(), written.end(), needs_a);
    const bool is_shorter = terms.size() + (numbers > 0 ? 1 : 0) < written.size() ||
                            (worked_out != written.end() && worked_out - written.begin() > 1);
    if (!is_shorter || sum.has_effects() || reads_a_chip(sum)) return std::nullopt;
    std::stable_partition(terms.begin(), terms.end(), [](const Term& term) { return term.factor > 0; });
    std::stable_partition(terms.begin(), terms.end(), needs_a);
    const bool starts_with_term = !terms.empty() && terms.front().factor > 0;
    Value collected = Value::constant(starts_with_term ? 0 : number);
    for (const Term& term : terms) {
        collected = Value::arithmetic(
            term.factor > 0 ? Operator::add : Operator::subtract, std::move(collected),
            Value::arithmetic(Operator::multiply, *term.value, Value::constant(std::abs(term.factor))));
    }
    return Value::arithmetic(Operator::add, std::move(collected), Value::constant(starts_with_term ? number : 0));
}

}  // namespace woodgrain::compiler
