#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// Refuses each read of a register that can only be written: its address reads as something else, such as a collision.
void refuse_write_only_reads(const Analysis& analysis);

}  // namespace woodgrain::compiler
