// Which registers and flags must survive code that is put in between a program's instructions.
#pragma once

#include <vector>

#include "compiler/lower/code.h"

namespace woodgrain::compiler::lower {

using opt::Registers;

class LiveRegisters {
public:
    // The optimiser's analysis takes a program apart, so this works on a copy.
    LiveRegisters(ir::Program program, const Target& target);

    // Before the instruction with this index, which may be one past the block's last. All, in a block added since.
    Registers before(ir::BlockId block, std::size_t index) const {
        return index_of(block) < live_.size() ? live_[index_of(block)][index] : Registers::all;
    }

private:
    std::vector<std::vector<Registers>> live_;
};

}  // namespace woodgrain::compiler::lower
