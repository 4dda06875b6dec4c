#pragma once

#include "compiler/sema/bound.h"

namespace woodgrain::compiler {

void assign_byte(Context& context, const bound::Assign& assignment);
void assign_bit(Context& context, const bound::AssignBit& assignment);

}  // namespace woodgrain::compiler
