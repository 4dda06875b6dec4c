// How the program's lines use words, whatever the statement.
#pragma once

#include <unordered_set>

#include "compiler/syntax/lexer.h"

namespace woodgrain::compiler {

struct WordUses {
    std::unordered_set<std::string> all;
    std::unordered_set<std::string> repeated;             // in more places than one
    std::unordered_set<std::string> indexed;              // before a `[`
    std::unordered_set<std::string> pointed;              // after `<`, `>` or `(`, where a table gives its address
    std::vector<std::pair<std::string, Token>> elements;  // before `[word]`, with that word

    void note(const Tokens& line);
};

}  // namespace woodgrain::compiler
