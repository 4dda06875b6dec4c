// From declarations as they were written to a checked Library.
#pragma once

#include <map>

#include "compiler/features/animation/imports.h"
#include "compiler/sema/analysis.h"

namespace woodgrain::compiler::animation {

// What must be known before the program is checked.
struct Imports {
    // By the order of their declarations among all of the animation language's.
    std::map<std::size_t, std::variant<assets::Sprite, assets::StatesFile>> files;
    AnimationNames names;
    std::map<std::string, SymbolId> sheets;
    std::map<std::string, SymbolId> actors;
    std::map<std::size_t, std::size_t> counts;  // of the animations that each declaration gives
};

// Reads the files that hold animations, and declares the names of sheets, animations and actors.
Imports declare_animations(Analysis& analysis);

// After a mistake the result has the right names and numbers, but is good only for finding other mistakes.
Library check_declarations(Analysis& analysis, const Imports& imports);

}  // namespace woodgrain::compiler::animation
