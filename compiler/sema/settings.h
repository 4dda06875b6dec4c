#pragma once

#include "compiler/sema/messages.h"
#include "compiler/syntax/ast.h"
#include "compiler/targets/target.h"

namespace woodgrain::compiler {

// Reads every `set`, wherever it stands. Throws InputError at a faulty one, since every other check depends on them.
Target read_settings(const Statements& statements, Messages& messages);

}  // namespace woodgrain::compiler
