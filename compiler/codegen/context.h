// What all the code generators share.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "compiler/codegen/emitter.h"
#include "compiler/codegen/kernel_code.h"
#include "compiler/codegen/value_code.h"
#include "compiler/sema/checked_program.h"
#include "compiler/sema/feature.h"
#include "compiler/sema/messages.h"

namespace woodgrain::compiler {

struct Context {
    Context(const CheckedProgram& checked, ir::Program& program, Messages& messages);

    // A RAM or register name that the kernel's header defines. A temp is marked as borrowed.
    Operand address(const std::string& name) const;
    ir::BlockId label_block(SymbolId label);
    // Where a function starts, or where it goes on once A and Y are in temp1 and temp2.
    ir::BlockId function_block(SymbolId function, bool after_arguments);
    // Whatever draws a frame calls this first, so that sound moves on. The code may spoil the registers and the temps.
    void prepare_frame();

    const CheckedProgram& checked;
    const Target& target;
    Messages& messages;
    Emitter out;
    ValueCode values;
    std::unique_ptr<KernelCode> kernel;
    Features features;
    bool streams_fit_pages = false;
    std::function<void(const bound::Statements&)> lower_steps;  // parts of the current statement

private:
    std::map<std::pair<SymbolId, int>, ir::BlockId> named_blocks_;  // the number tells a symbol's blocks apart
};

}  // namespace woodgrain::compiler
