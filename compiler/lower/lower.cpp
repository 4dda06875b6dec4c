#include "compiler/lower/lower.h"

#include "compiler/lower/cartridge_ram.h"
#include "compiler/lower/fit_stack.h"
#include "compiler/lower/keep_temps.h"
#include "compiler/lower/open_calls.h"

namespace woodgrain::compiler::lower {

void lower_program(ir::Program& program, CheckedProgram& checked, Messages& messages) {
    clear_cartridge_ram(program, checked);  // Copies of temps are set before they are read, so they need no clearing.
    keep_temps(program, checked, messages);
    drop_endless_calls(program, checked, messages);
    check_returns(program, checked, messages);
    refuse_recursive_functions(program, messages);
    name_deep_calls(program, checked, messages);
    lower_cartridge_ram(program, checked, messages);
}

}  // namespace woodgrain::compiler::lower
