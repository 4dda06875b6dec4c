#pragma once

#include "compiler/syntax/cursor.h"
#include "compiler/syntax/sound_ast.h"

namespace woodgrain::compiler {

// note   = ("-" | letter ["#" | "b"] octave) ":" length {"+" length}, with no spaces in it
// length = number {"."}
ast::Music::Note parse_note(Cursor& cursor);

}  // namespace woodgrain::compiler
