// The error for a bank that is too full.
#pragma once

#include "compiler/link/code_stream.h"

namespace woodgrain::compiler::link {

// Says by how much a bank is too full, and what is largest in it. `padding` is what went on avoiding stray reads.
[[noreturn]] void refuse_overflow(const Target& target, Bank bank, int excess, int padding,
                                  std::vector<CodeStream::Usage> parts, const std::vector<Piece*>& pieces);

}  // namespace woodgrain::compiler::link
