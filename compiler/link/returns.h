// Works out which returns may have to change bank, by following each call to the returns that it reaches.
#pragma once

#include "compiler/ir/program.h"

namespace woodgrain::compiler::link {

enum class Distance { near, far, either };

struct ReturnPlan {
    std::vector<Distance> returns;  // by BlockId, for blocks that leave
    // With 16 banks an address no longer tells its bank, so a caller must write that into the return address
    // whenever the routine may return far. By the BlockId of the callee.
    std::vector<bool> needs_bank_tag;
};

ReturnPlan plan_returns(const ir::Program& program, const std::vector<bool>& reachable, const Cartridge& cartridge);

}  // namespace woodgrain::compiler::link
