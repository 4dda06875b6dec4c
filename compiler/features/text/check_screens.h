// Checks a screen's declaration, and reads its images.
#pragma once

#include "compiler/features/text/content.h"
#include "compiler/sema/analysis.h"
#include "compiler/syntax/text_ast.h"

namespace woodgrain::compiler::text {

// Mistakes go to the messages, and each spoils only its own line.
Screen check_screen(const ast::Screen& written, Analysis& analysis);

}  // namespace woodgrain::compiler::text
