// How far this program's stack may grow without overwriting anything.
#pragma once

#include "compiler/ir/stack_depth.h"
#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler::lower {

struct StackRoom {
    StackRoom(const ir::Program& program, const CheckedProgram& checked);

    // By how many bytes a block goes too deep, if it is more than 0.
    int excess(const ir::StackUse& use) const { return std::max(use.deepest - bytes, excess_at_draw(use)); }
    int excess_at_draw(const ir::StackUse& use) const { return use.at_draw.value_or(0) - bytes_at_draw; }

    int bytes = 0;          // its own ten, less any that the program names, or with the free ones under them
    int bytes_at_draw = 0;  // with drawscreen's return address
};

}  // namespace woodgrain::compiler::lower
