// A program whose settings, files, names and labels are all known. Its expressions are checked by a Resolver.
#pragma once

#include <bitset>
#include <map>
#include <set>

#include "compiler/sema/messages.h"
#include "compiler/sema/symbols.h"
#include "compiler/syntax/parser.h"
#include "compiler/targets/assembly_files.h"

namespace woodgrain::compiler {

struct LabelInfo {
    Bank bank{1};
    Span source;
    bool is_in_assembly = false;  // defined there, with a dot
};

// One bit for each address of the zero page.
using RamSet = std::bitset<0x100>;

struct CheckedProgram {
    Statements statements;
    Target target;
    Runtime runtime;
    Symbols symbols;
    std::vector<std::string> declared;  // the program's dims and consts, each after those that it uses
    std::map<std::string, LabelInfo> labels;
    // The lines of each asm block and `inline` file, with their includes pasted in.
    std::map<const Statement*, assembler::Summary> assembly_blocks;
    std::map<std::string, Bank> assembly_labels;  // those without a dot
    bool assembly_has_subroutine = false;         // the directive, which starts a new scope for dotted labels
    WordSet assembly_macros;                      // in lower case
    WordSet assembly_words;                       // every name that the program's own assembly defines or uses
    WordSet assembly_stores;                      // the names that it stores to
    bool has_assembly = false;                    // of the program's own, other than comments
    bool assembly_encloses_code = false;          // it leaves an `if` or the like open
    std::set<std::string> pointed_tables;         // those whose address is taken
    RamSet named_ram;                             // the bytes that the program or its assembly names
    RamSet indexed_ram;                           // those that an index on a variable starts from
    // What is left of the last `autodim init` range, if there is one.
    struct Pool {
        int next = 0;
        int last = 0;
    };
    std::optional<Pool> autodim_pool;
};

// Reports mistakes to `messages`, and throws one that leaves the kernel or the banks in doubt. The result is usable
// only without errors.
CheckedProgram check_program(ParsedProgram parsed, AssemblyFiles& files, Messages& messages);

}  // namespace woodgrain::compiler
