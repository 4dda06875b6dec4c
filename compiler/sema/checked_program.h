// What the stages after analysis may know of a program.
#pragma once

#include <map>
#include <set>

#include "compiler/memory/memory_model.h"
#include "compiler/sema/bound.h"
#include "compiler/sema/symbols.h"
#include "compiler/targets/assembly_files.h"
#include "support/diagnostics.h"

namespace woodgrain::compiler {

struct CheckedProgram {
    bound::Statements statements;
    Target target;
    Runtime runtime;
    Symbols symbols;
    MemoryModel memory;
    std::vector<SymbolId> declared;  // the program's dims and consts, each after those that it uses
    std::set<int> set_from_outside;  // the addresses that a test or a debugger writes to
    std::set<int> converted_places;  // those whose colours go through shown_colour()

    // About the program's own assembly.
    std::map<std::string, Bank> assembly_labels;  // those without a dot
    WordSet assembly_words;                       // every name that it defines or uses
    WordSet assembly_stores;                      // the names that it stores to
    bool has_assembly = false;                    // other than comments
    bool has_assembly_code = false;               // other than names, `echo`s and the score's digits
    bool assembly_has_subroutine = false;         // the directive, which starts a new scope for dotted labels
    bool assembly_encloses_code = false;          // it leaves an `if` or the like open

    bool has_own_kernel() const { return runtime.replaces(target.kernel->facts.display); }
    // 0 if the name has none.
    int address_of(const std::string& name) const {
        const Symbol* symbol = symbols.find(name);
        return symbol != nullptr ? symbol->operand.value.value_or(0) : 0;
    }
    // Whether the program, its assembly or a test reaches this byte of the kernel's, under any alias.
    bool uses(const std::string& variable) const {
        return memory.is_used(address_of(variable)) || set_from_outside.contains(address_of(variable));
    }
};

}  // namespace woodgrain::compiler
