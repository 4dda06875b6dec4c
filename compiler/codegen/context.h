// What all the code generators share.
#pragma once

#include <map>
#include <memory>

#include "compiler/codegen/emitter.h"
#include "compiler/codegen/kernels/kernel_code.h"
#include "compiler/codegen/value_code.h"
#include "compiler/sema/checked_program.h"
#include "compiler/sema/resolver.h"

namespace woodgrain::compiler {

struct Context {
    Context(CheckedProgram& checked, ir::Program& program, Messages& messages);

    // A RAM or register name that the kernel's header defines.
    Operand address(const std::string& name) const;
    // The block of a BASIC label. Throws if there is none, or if it is not in the bank named.
    ir::BlockId destination(const ast::Destination& to);
    ir::BlockId label_block(const std::string& name);
    // Where a function starts, or where it goes on once A and Y are in temp1 and temp2.
    ir::BlockId function_block(const std::string& name, bool after_arguments);

    CheckedProgram& checked;
    const Target& target;
    Messages& messages;
    Resolver resolver;
    Emitter out;
    ValueCode values;
    std::unique_ptr<KernelCode> kernel;
    bool streams_fit_pages = false;

private:
    std::map<std::string, ir::BlockId> named_blocks_;
};

}  // namespace woodgrain::compiler
