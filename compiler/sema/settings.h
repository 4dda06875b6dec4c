#pragma once

#include "compiler/sema/messages.h"
#include "compiler/syntax/ast.h"
#include "compiler/target/target.h"

namespace woodgrain::compiler {

// Reads every `set`, wherever it stands.
Target read_settings(const Statements& statements, Messages& messages);

}  // namespace woodgrain::compiler
