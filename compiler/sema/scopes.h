// The program's `var`s and routines, and which names mean which.
//
// Scopes are settled first, by renaming: a local `left` of `hurt` becomes `hurt.left` wherever it is named, and a
// global that takes a kernel's name becomes `var.lives`. Every later step sees one flat list of names, as the assembly
// does.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "compiler/sema/symbols.h"

namespace woodgrain::compiler {

struct Analysis;

struct DeclaredVar {
    SymbolId symbol{};
    const ast::Var* declaration = nullptr;  // null for one that the compiler adds
};

// Variables that are in use only while one routine, or one statement, runs.
struct Frame {
    const Statement* owner = nullptr;
    std::vector<DeclaredVar> variables;
};

struct Routine {
    Word name;
    const ast::Routine* header = nullptr;  // null for a function without parameters, as batari Basic has
    Frame frame;                           // its parameters come first
    SymbolId result = SymbolId::none;      // holds a result that is no plain byte
};

struct Scopes {
    static constexpr std::size_t most_routines = 2000;
    static constexpr int longest_array = 256;

    std::vector<DeclaredVar> globals;
    std::map<std::string, Routine> routines;
    std::vector<Frame> statement_frames;
    std::set<const ast::BlockStart*> compared_selects;  // those with a typed value, or a case that is no constant
    bool holds_values = false;                          // see held_values.h

    // The sub, or function with parameters, that this calls.
    const Routine* callee(const Expr& expr) const;
};

// Renames, and then gives each variable a symbol that has no address yet.
void declare_variables(Analysis& analysis);

// Once constants have their values.
void measure_arrays(Analysis& analysis);

// One of the compiler's own.
DeclaredVar add_hidden_variable(Analysis& analysis, ast::Type type, Span where);

// The name that a test knows it by: `lives` for `var.lives`.
std::string public_name(const Symbol& variable);
bool is_hidden_by_var(const Symbol& kernels, const Symbols& symbols);

}  // namespace woodgrain::compiler
