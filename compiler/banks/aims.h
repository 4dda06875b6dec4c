// Games aim one pointer at a tune in each bank. Following the order of statements shows which of them a read can meet,
// so that most reads need not ask which bank the pointer is in.
#pragma once

#include "compiler/banks/pointers.h"

namespace woodgrain::compiler::banks {

// For each block that reads through a pointer, the part of `pointers` that can hold there.
using Aims = std::map<ir::BlockId, PointerTargets>;

// The program must not be optimised yet.
Aims find_aims(const ir::Program& program, const RomNames& names, const PointerTargets& pointers);

// The optimiser moves code about, but only within its bank.
std::map<Bank, PointerTargets> aims_by_bank(const ir::Program& program, const Aims& aims);

}  // namespace woodgrain::compiler::banks
