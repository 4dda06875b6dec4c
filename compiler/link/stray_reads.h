// A taken branch or an indexed read that crosses a page first reads the right low byte in the page that it leaves.
// From a bank's first page that can work a register or a RAM write port, and from its last it can switch banks.
//
// This looks for such reads in the finished ROM, so it covers the kernel and the program's own assembly alike. It
// takes an index to stay within the run of data that it is aimed at.
#pragma once

#include "compiler/assembler/assembler.h"
#include "compiler/targets/cartridges/cartridge.h"

namespace woodgrain::compiler::link {

// Whether going from one offset to the other reads something that reacts.
bool strays(const Cartridge& cartridge, int from, int to);

struct StrayRead {
    int line = 0;   // of the assembly
    int shift = 0;  // by which the instruction and its target must move up to be safe
};

// The one that needs the greatest shift. `assembled` must list its instructions.
std::optional<StrayRead> find_stray_read(const assembler::Result& assembled, const Cartridge& cartridge,
                                         const BankLayout& bank, int code_start);

}  // namespace woodgrain::compiler::link
