// Checks lines of text and colours. Mistakes are thrown as InputError.
#pragma once

#include "compiler/features/text/content.h"
#include "compiler/sema/checked_program.h"
#include "compiler/syntax/text_ast.h"

namespace woodgrain::compiler::text {

// What is not constant is added to `inputs`.
Line check_line(const ast::Writing& written, const CheckedProgram& program, std::vector<Input>& inputs);
Setting check_colour(const Expr& written, const CheckedProgram& program, std::vector<Input>& inputs);

// The value, if the compiler knows it.
std::optional<int> known_number(const Expr& expr, const Symbols& symbols);

}  // namespace woodgrain::compiler::text
