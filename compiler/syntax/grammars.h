// How a feature has its statements parsed. A new grammar needs only a row in grammars.cpp.
#pragma once

#include "compiler/syntax/cursor.h"
#include "compiler/syntax/extension_ast.h"
#include "compiler/syntax/outline.h"

namespace woodgrain::compiler {

// Reads the lines below a header, up to its `end`, and hands each to `parse_line`. False if one had a mistake.
using BlockReader = std::function<bool(const Word& header, const std::function<void(Cursor&)>& parse_line)>;

struct Grammar {
    // No word is reserved, so this holds only where batari Basic would find nonsense.
    bool (*starts)(const Cursor& cursor, const Outline& outline);
    ast::Extension (*parse)(Cursor& cursor, const Outline& outline, const BlockReader& read_block);
};

// The block is read even after a mistake in its header, so that its lines are not taken for statements.
void parse_header_and_block(const std::function<void()>& parse_header, const std::function<void()>& parse_block);

// Takes the keyword `option` if it is next, and refuses it if it `is_given` already.
bool accept_once(Cursor& cursor, std::string_view option, bool is_given);

// The grammar of the statement that starts here, if any.
const Grammar* grammar_at(const Cursor& cursor, const Outline& outline);

}  // namespace woodgrain::compiler
