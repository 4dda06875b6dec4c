// The program's labels, and the banks that they lie in.
#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// A faulty `bank` leaves the place of every later label in doubt, so it closes the messages.
void declare_labels(Analysis& analysis);

// Throws InputError, with what may have been meant, if there is no such label, or if it is not in the bank named.
const Symbol& find_label(const Analysis& analysis, const ast::Destination& to);

}  // namespace woodgrain::compiler
