// Which tables a pointer may be aimed at. An address is followed from the operand or the table that spells it,
// through registers and variables, without regard to the order of statements.
#pragma once

#include <unordered_map>

#include "compiler/banks/rom_names.h"

namespace woodgrain::compiler::banks {

// By the pointer's operand.
using PointerTargets = std::unordered_map<Operand, NameSet, Operand::Hash>;

inline bool reads_through_pointer(const ir::Instruction& instruction) {
    return instruction.argument.mode == isa::Mode::indirect_y && instruction.mnemonic != isa::Mnemonic::sta;
}

// The pointers that a piece of assembly reads or jumps through, where their addresses are known.
std::vector<Operand> pointers_of(const assembler::Summary& assembly, const CheckedProgram& checked);

// For each pointer that the program, its own assembly or the kernel uses. The program must be as code generation left
// it.
PointerTargets find_pointer_targets(const ir::Program& program, const CheckedProgram& checked, const RomNames& names);

}  // namespace woodgrain::compiler::banks
