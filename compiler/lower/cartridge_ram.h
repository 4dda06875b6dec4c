// Generated code gives any instruction the one address that a byte of cartridge RAM goes by. This turns each such
// instruction into reads and writes of the right ports, and keeps every register and flag that is still needed.
#pragma once

#include <set>

#include "compiler/sema/checked_program.h"
#include "compiler/sema/messages.h"

namespace woodgrain::compiler::lower {

// Also serves either name of a Superchip byte, and says where batari Basic would use the wrong port.
void lower_cartridge_ram(ir::Program& program, const CheckedProgram& checked, Messages& messages);

// For bytes that were handed out after that.
void lower_cartridge_bytes(ir::Program& program, const CheckedProgram& checked, const std::set<int>& addresses);

// Start-up clears the cartridge's RAM only at power-on. This clears what was handed out after `reboot` too.
void clear_cartridge_ram(ir::Program& program, const CheckedProgram& checked);

}  // namespace woodgrain::compiler::lower
