// The words of the language. None is reserved: a word is a keyword only where one is expected.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "compiler/syntax/ast.h"

namespace woodgrain::compiler {

// The words that start a statement, in lower case.
std::span<const std::string_view> statement_words();
bool is_statement_word(std::string_view word);

// Those of blocks, routines and `var`, which batari Basic lacks.
std::span<const std::string_view> structure_words();
bool is_structure_word(std::string_view word);

// Those that stand inside a statement, and animation's.
std::span<const std::string_view> secondary_words();

// Whether this, in lower case, is a whole statement by itself, as `drawscreen` is.
bool stands_alone(std::string_view word);

// Whether `name =` follows this keyword in its own statement.
bool governs_assignment(std::string_view word);

// The statement whose keyword has lost the space after it, as in `bank2` and `gotomain`; or "".
std::string with_space_restored(std::string_view word);

// `bank` and a number, as after a jump.
bool is_bank_word(std::string_view word);

// Any word with a meaning of its own: statements, their options, controls and block headers.
bool is_built_in_word(std::string_view word);

// The block that `word:` opens, with its kind and player filled in.
std::optional<ast::Picture> block_kind(std::string_view word);
// The same words, and `playfield`.
bool is_block_word(std::string_view word);

template <typename Meaning>
struct Spelt {
    std::string_view word;
    Meaning meaning;
};

template <typename Meaning, std::size_t count>
std::optional<Meaning> look_up(const std::array<Spelt<Meaning>, count>& table, std::string_view word) {
    for (const auto& entry : table) {
        if (entry.word == word) return entry.meaning;
    }
    return std::nullopt;
}

}  // namespace woodgrain::compiler
