#pragma once

#include "compiler/sema/analysis.h"
#include "compiler/syntax/parser.h"

namespace woodgrain::compiler {

// Defs and macros are gone from the tree, but are still symbols, with references.
void declare_pasted_names(Analysis& analysis, const ParsedProgram& parsed);

// Gives each name in an expression its symbol, lists the references, and tells the memory model what they reach.
// A name that has no symbol is left for the Resolver, which knows what else it may be.
void bind_names(Analysis& analysis);

// Once everything else has its RAM.
void choose_scratch(Analysis& analysis);

}  // namespace woodgrain::compiler
