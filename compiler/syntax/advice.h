// What to write instead, for the words and signs that people bring from other languages. Each gives "" if it has
// nothing to say, and takes a word in any case.
#pragma once

#include <string>
#include <string_view>

namespace woodgrain::compiler {

// For the first word of a statement: `while`, `print`, `//`.
std::string advice_on_statement(std::string_view word);

// For what stands after a value, where an operator would: `and`, `mod`, `<<`.
std::string advice_on_operator(std::string_view word);

// For a variable or a function that doesn't exist: `true`, `abs`, `FF`.
std::string advice_on_name(std::string_view word);

}  // namespace woodgrain::compiler
