// A sum of bytes wraps round, so its terms can be collected and taken in any order.
#pragma once

#include "compiler/sema/value.h"

namespace woodgrain::compiler {

// The same sum with its like terms and its numbers collected, in the order that takes least code. Gives nothing if
// that would gain nothing, or if a term has an effect or reads a chip.
std::optional<Value> collect_terms(const Value& sum);

}  // namespace woodgrain::compiler
