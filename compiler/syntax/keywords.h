// The words of the language. None is reserved: a word is a keyword only where one is expected.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "compiler/syntax/ast.h"

namespace woodgrain::compiler {

// The words that start a statement, in lower case.
std::span<const std::string_view> statement_words();
bool is_statement_word(std::string_view word);

// Any word with a meaning of its own: statements, their options, controls and block headers.
bool is_built_in_word(std::string_view word);

// The block that `word:` opens, with its kind and player filled in.
std::optional<ast::Picture> block_kind(std::string_view word);

}  // namespace woodgrain::compiler
