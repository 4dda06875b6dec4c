// The stages before code generation, which `compile` and `compile_preview` share.
#pragma once

#include "compiler/features/animation/animator.h"

namespace woodgrain::compiler {

// Mistakes go to `messages`, or are thrown as InputError if nothing can be done after them.
struct FrontEnd {
    FrontEnd(const std::string& path, const std::vector<std::string>& include_folders, const FileReader& read_file,
             Messages& messages);

    SourceFile source;
    AssemblyFiles files;
    animation::Imports imports;
    CheckedProgram checked;
    animation::Animator animator;
};

}  // namespace woodgrain::compiler
