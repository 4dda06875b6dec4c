// A symbol file has only addresses, so each `var` gets a note at its end, which other tools take for a comment:
//
//     --- var gold word 00d4 00d5
//
// The last number is a word's high byte, an 8.8's fraction, or a bit's number.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/driver/compiler.h"

namespace woodgrain::compiler {

// As the program spells it.
std::string_view type_name(NumberFormat format);

std::string describe_types(const std::vector<Variable>& variables);

// The variables that a symbol file has such notes for.
std::vector<Variable> read_type_notes(std::string_view symbol_file);

}  // namespace woodgrain::compiler
