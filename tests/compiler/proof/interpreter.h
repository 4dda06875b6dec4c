// What a program means, worked out from the language's rules in the plainest way.
#pragma once

#include <variant>

#include "tests/compiler/proof/trace.h"
#include "tests/compiler/proof/tree.h"

namespace woodgrain::proof {

// The statement did something to which the language gives no meaning, or kept looping for too long.
struct Undefined {
    const Statement* statement = nullptr;
};

// Runs to the drawscreen that follows the main program.
std::variant<Trace, Undefined> interpret(const Program& program);

}  // namespace woodgrain::proof
