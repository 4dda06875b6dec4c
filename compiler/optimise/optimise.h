// Makes a program smaller and quicker without changing what it does. docs/optimiser.md has the rules.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/ir/program.h"

namespace woodgrain::compiler {

struct PassOptions {
    bool optimises = true;  // if not, the IR is only verified and printed
    int slow_percent = 0;   // of the code, the coldest first, that may be made slower to make it smaller
    bool verifies = false;  // after every pass; a fault throws std::logic_error
    std::span<const std::string> disabled;
    std::span<const std::string> print_before;
    std::span<const std::string> print_after;
};

// Gives the IR that was asked for, as text.
std::string optimise(ir::Program& program, const Target& target, const PassOptions& options);

std::vector<std::string> list_passes();
std::vector<std::string> list_idioms();

}  // namespace woodgrain::compiler
