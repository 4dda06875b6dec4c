// Compiles a program with and without the optimiser, runs both ROMs, and holds them to the interpreter's trace.
#pragma once

#include <string>
#include <vector>

#include "tests/compiler/proof/tree.h"

namespace woodgrain::proof {

struct Verdict {
    enum class Kind {
        agrees,
        has_no_meaning,
        lacks_room,  // in the ROM or the RAM of its cartridge
        is_refused,
        plain_build_differs,
        optimised_build_differs,
    };
    Kind kind = Kind::agrees;
    std::string difference{};
};

Verdict compare_builds(const Program& program, const std::vector<std::string>& disabled_passes = {});

// The same program in a cartridge that must have room for it.
Program with_more_room(Program program);

// Takes out every statement that is not needed for the same kind of verdict.
Program shrunk(Program program);

}  // namespace woodgrain::proof
