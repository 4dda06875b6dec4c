// The program's labels, and the banks that they lie in.
#pragma once

#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler {

// Throws InputError at a faulty `bank`, which leaves the place of every later label in doubt.
void declare_labels(CheckedProgram& checked, Messages& messages);

// Throws InputError, with what may have been meant, if there is no such label.
const LabelInfo& find_label(const CheckedProgram& checked, const Word& label);

}  // namespace woodgrain::compiler
