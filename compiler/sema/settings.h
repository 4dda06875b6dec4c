#pragma once

#include "compiler/sema/messages.h"
#include "compiler/syntax/ast.h"
#include "compiler/targets/target.h"

#include <span>

namespace woodgrain::compiler {

// Reads every `set`, wherever it stands. A faulty one closes the messages, since every other check depends on them.
Target read_settings(const Statements& statements, std::span<const Kernel* const> kernels, RomSize automatic,
                     std::string_view wanted_tv, Messages& messages);

}  // namespace woodgrain::compiler
