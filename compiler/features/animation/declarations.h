// From declarations as they were written to a checked Library.
#pragma once

#include <map>

#include "compiler/features/animation/imports.h"
#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler::animation {

// What must be known before the program is checked.
struct Imports {
    // By the order of their declarations among all of the animation language's.
    std::map<std::size_t, std::variant<assets::Sprite, assets::StatesFile>> files;
    AnimationNames names;
};

// Runs before the program is checked: reads the files that hold animations, and adds a `const` for each animation's
// name.
Imports declare_animations(Statements& statements, const FileReader& read_file, Messages& messages);

// Reports mistakes to `messages`; the result is usable only without errors.
Library check_declarations(const CheckedProgram& checked, const Imports& imports, const FileReader& read_file,
                           Messages& messages);

// An animation may be called `start`, as one of the kernel's labels is. The assembly then has only its number.
void keep_names_from_kernel(const Library& library, CheckedProgram& checked);

}  // namespace woodgrain::compiler::animation
