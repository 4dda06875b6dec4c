// Where a pass is reading: the open files and macro calls, and the `if` and `repeat` blocks within them.
#pragma once

#include <span>
#include <vector>

#include "compiler/assembler/statement.h"
#include "compiler/assembler/symbol_table.h"

namespace woodgrain::assembler {

struct Frame {
    std::span<Statement> statements;
    const SourceText* file = nullptr;       // null in a macro
    const Statement* macro_call = nullptr;  // the outermost of a run of nested calls
    SymbolTable::Scopes outer_scopes;
    std::size_t next = 0;
    bool is_listed = true;
};

// An `if`, or the body of a `repeat`.
struct Condition {
    enum class State : std::uint8_t {
        taken,
        skipped,
        unreachable,  // within a skipped block, so `else` changes nothing
        undecided,    // its value is not known yet, so neither branch is taken
    };

    State state = State::taken;
    std::size_t depth = 0;  // of the frame that opened it
    const Statement* opening = nullptr;
};

struct Loop {
    Place opening;
    std::size_t depth = 0;
    std::size_t first_statement = 0;
    std::int64_t rounds_left = 0;
};

struct Cursor {
    std::vector<Frame> frames;
    std::vector<Condition> conditions;
    std::vector<Loop> loops;
    Statement* statement = nullptr;
    const Statement* macro_call = nullptr;
    int main_line = 0;

    Condition::State state() const { return conditions.empty() ? Condition::State::taken : conditions.back().state; }
    bool is_assembling() const { return state() == Condition::State::taken; }

    Place place(Field field = {}) const { return {statement, macro_call, field, main_line}; }
};

}  // namespace woodgrain::assembler
