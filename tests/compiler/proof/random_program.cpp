// Statements are drawn freely; the interpreter then points at any that has no meaning, and it is taken out.
#include "tests/compiler/proof/random_program.h"

#include <algorithm>

#include "tests/compiler/proof/interpreter.h"
#include "tests/compiler/proof/random_lines.h"

namespace woodgrain::proof {
namespace {

void collect_removable(Block& block, std::vector<Statement*>& found) {
    for (Statement& statement : block) {
        if (statement.kind == Statement::Kind::nothing || statement.kind == Statement::Kind::label) continue;
        if (statement.kind != Statement::Kind::one_case) found.push_back(&statement);
        collect_removable(statement.body, found);
        collect_removable(statement.otherwise, found);
    }
}

}  // namespace

std::vector<Statement*> removable_statements(Program& program) {
    std::vector<Statement*> found;
    for (Section& section : program.sections) collect_removable(section.body, found);
    return found;
}

Program random_program(std::uint32_t seed) {
    Dice dice(seed);
    Program program = random_outline(dice);
    RandomValues values(dice, program);
    const bool has_assembly = dice.percent(40);  // without any, the compiler assumes more
    int number = 0;
    for (Section& section : program.sections)
        section.body = random_lines(dice, program, values, number++, has_assembly);

    const std::vector<Statement*> removable = removable_statements(program);
    for (;;) {
        const auto outcome = interpret(program);
        const auto* fault = std::get_if<Undefined>(&outcome);
        if (fault == nullptr) return program;
        (*std::ranges::find(removable, fault->statement))->kind = Statement::Kind::nothing;
    }
}

}  // namespace woodgrain::proof
