// An access that the hardware lets pass in silence, but that no program means. The board notes it, and the machine
// reports it once the instruction is over. A new kind needs a case here, and a `note_fault` where the board sees it.
#pragma once

#include <string>

#include "emu/cpu/cycles.h"

namespace woodgrain::emu {

struct BusFault {
    enum class Kind {
        write_port_read,
        write_port_dummy_read,  // A dummy read is one that the CPU makes on its way, and throws away.
        register_dummy_read,
    };

    Kind kind;
    Address accessed;
    Address instruction;
    int bank;
};

// The start of a sentence that the instruction's address ends.
std::string describe(const BusFault& fault);

}  // namespace woodgrain::emu
