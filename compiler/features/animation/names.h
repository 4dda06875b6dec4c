// What a program calls its animations. Other tools allow any name, even twice, so an imported one is always
// SHEET.TAG, and also plain TAG where that could mean nothing else.
#pragma once

#include <map>
#include <span>

#include "compiler/syntax/ast.h"

namespace woodgrain::compiler::animation {

// "Walk left" becomes Walk_left.
std::string imported_name(std::string_view text);

struct DeclaredName {
    Word name;          // as the program or the file has it
    std::string sheet;  // of an imported one
    int position = 0;   // in its file, from 1
};

struct AnimationNames {
    // Each animation's, the shortest first.
    std::vector<std::vector<Word>> by_number;
    // Names that would have meant more than one thing, and what to write instead.
    std::map<std::string, std::vector<std::string>> ambiguous;

    std::optional<std::size_t> find(std::string_view name) const;
    // Throws InputError if it is ambiguous or unknown.
    std::size_t get(const Word& name) const;
    void refuse_ambiguous(const Word& name) const;
};

AnimationNames name_animations(std::span<const DeclaredName> declared, const Statements& program);

}  // namespace woodgrain::compiler::animation
