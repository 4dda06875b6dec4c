#include "compiler/lower/temp_statements.h"

#include <algorithm>
#include <bitset>

#include "compiler/memory/memory_model.h"

namespace woodgrain::compiler::lower {
namespace {

// How many of the temps, from the first, batari Basic's routines overwrite for a value.
int temps_borrowed_by(const Value& value) {
    const bool has_variable_right =
        value.kind == Value::Kind::arithmetic && value.parts[1].kind != Value::Kind::constant;
    int count = 0;
    if (value.kind == Value::Kind::playfield_test) count = 2;
    if (has_variable_right && value.op == Operator::divide) count = 1;
    if (has_variable_right && value.op == Operator::multiply && value.parts[0].kind != Value::Kind::constant) count = 2;
    for (const Value& part : value.parts) count = std::max(count, temps_borrowed_by(part));
    return count;
}

int temps_borrowed_by(const bound::Statement& statement) {
    if (const auto* plot = statement.as<bound::Plot>()) return plot->shape == ast::Command::Kind::pfpixel ? 2 : 3;
    const auto* assignment = statement.as<bound::Assign>();
    return assignment != nullptr ? temps_borrowed_by(assignment->value) : 0;
}

// The address of the first variable in a test, or 0. Tests of the controls seldom cover every case.
int tested_variable(const Value& test) {
    const int loaded = test.kind == Value::Kind::load ? test.operand.value.value_or(0) : 0;
    if (MemoryModel::is_ram(loaded)) return loaded;
    for (const Value& part : test.parts) {
        if (const int address = tested_variable(part); address != 0) return address;
    }
    return 0;
}

// Its one clause, if it is an `if` that stores to the byte.
const bound::If::Clause* clause_that_sets(const bound::Statement& statement, int address) {
    const auto* choice = statement.as<bound::If>();
    if (choice == nullptr || choice->clauses.size() != 1) return nullptr;
    const bool sets = std::ranges::any_of(choice->clauses[0].body, [&](const bound::Statement& step) {
        const auto* assignment = step.as<bound::Assign>();
        return assignment != nullptr && assignment->place.operand.value == address;
    });
    return sets ? choice->clauses.data() : nullptr;
}

// What a value comes to while that variable holds `number`, if nothing else has a part in it.
std::optional<int> value_when(const Value& value, int variable, int number) {
    using enum Value::Kind;
    if (value.kind == load) return value.operand.value == variable ? std::optional(number) : std::nullopt;
    if (value.parts.empty()) return value.known() ? std::optional(*value.known() & 0xFF) : std::nullopt;
    const auto first = value_when(value.parts[0], variable, number);
    if (!first) return std::nullopt;
    if (value.kind == inverse) return *first == 0 ? 1 : 0;
    if (value.kind != comparison && value.kind != logical && !value.is_arithmetic(Operator::bit_and))
        return std::nullopt;
    const auto second = value_when(value.parts[1], variable, number);
    if (!second) return std::nullopt;
    if (value.kind == logical)
        return value.op == Operator::both ? std::min(*first, *second) : std::max(*first, *second);
    return static_cast<int>(apply_operator(value.op, *first, *second));
}

// Whether they store to the temp, and do nothing that could read it, borrow it or change the tested variable.
bool surely_sets(const bound::Statements& body, int temp, int variable) {
    const auto reads_temp = [&](const Value& part) { return part.operand.value == temp && !part.known(); };
    bool sets = false;
    for (const bound::Statement& step : body) {
        if (const auto* jump = step.as<bound::Jump>()) return sets && !jump->is_call;
        const auto* assignment = step.as<bound::Assign>();
        if (assignment == nullptr || assignment->place.kind != Value::Kind::load) return false;
        const Value& value = assignment->value;
        if (assignment->place.operand.value == variable || value.has_effects() || temps_borrowed_by(value) > 0 ||
            value.contains(reads_temp))
            return false;
        sets = sets || assignment->place.operand.value == temp;
    }
    return sets;
}

// An `if` that sets the temp for some of a variable's values.
struct ChainLink {
    Span test;
    int variable = 0;
    std::bitset<256> values;
};

std::optional<ChainLink> link_in(const bound::Statement& statement, int temp) {
    const auto* choice = statement.as<bound::If>();
    if (choice == nullptr || choice->clauses.size() != 1 || !choice->elses.empty()) return std::nullopt;
    const bound::If::Clause& clause = choice->clauses[0];
    ChainLink link{clause.span, tested_variable(clause.condition), {}};
    if (link.variable == 0 || link.variable == temp || !surely_sets(clause.body, temp, link.variable))
        return std::nullopt;
    for (std::size_t number = 0; number < link.values.size(); ++number)
        link.values[number] = value_when(clause.condition, link.variable, static_cast<int>(number)).value_or(0) != 0;
    return link;
}

}  // namespace

TempStatements::TempStatements(const bound::Statements& statements, int number, int address) {
    for_each_statement(statements, [&](const bound::Statement& statement) {
        if (number <= temps_borrowed_by(statement)) borrowers_.insert(place_of(statement.span));
        const auto* choice = statement.as<bound::If>();
        if (choice == nullptr) return;
        for (const bound::If::Clause& clause : choice->clauses) {
            if (number <= temps_borrowed_by(clause.condition)) borrowers_.insert(place_of(clause.span));
        }
    });
    const bound::If::Clause* previous = nullptr;
    for (const bound::Statement& statement : statements) {
        const bound::If::Clause* clause = clause_that_sets(statement, address);
        const int tested = clause != nullptr ? tested_variable(clause->condition) : 0;
        if (tested != 0 && tested != address && previous != nullptr && tested == tested_variable(previous->condition)) {
            chain_ends_.erase(place_of(previous->span));
            chain_ends_.insert(place_of(clause->span));
        }
        previous = clause;
    }
    std::optional<ChainLink> chain;
    for (const bound::Statement& statement : statements) {
        std::optional<ChainLink> link = link_in(statement, address);
        if (link && chain && link->variable == chain->variable) link->values |= chain->values;
        if (link && link->values.all()) full_chain_ends_.insert(place_of(link->test));
        chain = link;
    }
}

}  // namespace woodgrain::compiler::lower
