// The names that come from assembly: the kernel's RAM map, its switches, and labels.
#pragma once

#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler {

// The first dim or const of each name.
using Definitions = std::map<std::string, const ast::Define*>;

constexpr std::size_t longest_definition_chain = 200;

// Assembles the kernel's header, which depends on the settings and on constants such as `pfres`.
void declare_kernel_names(CheckedProgram& checked, const Definitions& definitions, Messages& messages);

// Macros can make labels, so any word of the program's assembly may be one; the assembler has the last word.
void declare_assembly_names(CheckedProgram& checked, const Definitions& definitions, const WordUses& uses);

// The names whose mere definition changes the kernel, such as `noscore`.
std::vector<std::string_view> kernel_switches(const Runtime& runtime);

// What `const font` takes.
std::vector<std::string_view> font_names(const Runtime& runtime);

}  // namespace woodgrain::compiler
