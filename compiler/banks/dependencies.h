// What each block and table of a program asks of its bank.
#pragma once

#include "compiler/banks/assembly_ties.h"
#include "compiler/banks/frequency.h"
#include "compiler/banks/helpers.h"
#include "compiler/banks/pointers.h"

namespace woodgrain::compiler::banks {

// Its ends work in different banks, but more slowly.
struct Dependency {
    enum class Kind { branch, jump, call, read, kernel_call };

    Kind kind = Kind::jump;
    std::size_t from = 0;
    std::size_t to = 0;  // none for a kernel call
    Frequency frequency = Frequency::once;
    bool lacks_stack = false;  // to cross banks
    Span source;
};

struct Pin {
    Bank bank{1};
    std::string_view reason;
};

struct Dependencies {
    Dependencies(const ir::Program& program, const CheckedProgram& checked, const PointerTargets& pointers);

    Nodes nodes;
    Helpers helpers;
    std::vector<bool> is_placed;                 // by node; what is not is dead, or goes wherever it is needed
    std::vector<std::set<std::size_t>> needs;    // by node: the helpers' blocks and the tables that its bank must have
    std::map<std::size_t, std::size_t> leaders;  // for a table that is there to be run into, the one that is read
    std::map<std::size_t, Pin> pins;
    Ties ties;
    std::vector<Dependency> edges;
};

}  // namespace woodgrain::compiler::banks
