#include "compiler/lower/temp_statements.h"

#include <algorithm>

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
}

}  // namespace woodgrain::compiler::lower
