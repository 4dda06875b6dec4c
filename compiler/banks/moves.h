// Changes to the blocks that let them go to different banks.
#pragma once

#include "compiler/banks/rom_names.h"

namespace woodgrain::compiler::banks {

// Leaves `game` with nothing but a jump to its code, since that label must stay in bank 1.
void split_after_start(ir::Program& program);

// Cuts long blocks between statements. A block's tables count as its length, since they go where it does.
void split_long_blocks(ir::Program& program, const RomNames& names);

// Gives each block that stands for a label of assembly the bank in which that now lies.
void locate_assembly_labels(ir::Program& program, const RomNames& names);

// Only a jump may leave a bank, so a branch or a jump table that now would goes through one.
void keep_branches_in_their_banks(ir::Program& program);

}  // namespace woodgrain::compiler::banks
