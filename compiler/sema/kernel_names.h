// The names that come from assembly: the kernel's RAM map, its switches, and labels.
#pragma once

#include "compiler/sema/analysis.h"

namespace woodgrain::compiler {

// The first dim or const of each name.
using Definitions = std::map<std::string, const ast::Define*>;
Definitions find_definitions(const Statements& statements);

constexpr std::size_t longest_definition_chain = 200;

// Assembles the kernel's header, which depends on the settings and on constants such as `pfres`.
void declare_kernel_names(Analysis& analysis);

// Macros can make labels, so any word of the program's assembly may be one; the assembler has the last word.
void declare_assembly_names(Analysis& analysis, const Definitions& definitions, const WordSet& used);

// Whether the kernel, or the code that starts the program, has a label of this name.
bool is_kernel_label(const Runtime& runtime, std::string_view name);

// The names whose mere definition changes the kernel, such as `noscore`.
std::vector<std::string_view> kernel_switches(const Runtime& runtime);

// For settings that belong to another kernel.
void warn_of_unread_options(const Analysis& analysis);

// What `const font` takes.
std::vector<std::string_view> font_names(const Runtime& runtime);

}  // namespace woodgrain::compiler
