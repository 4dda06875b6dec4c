#include "compiler/ir/program.h"

#include <algorithm>

namespace woodgrain::compiler::ir {

isa::Mnemonic opposite(isa::Mnemonic branch) {
    using enum isa::Mnemonic;
    switch (branch) {
        case bcc: return bcs;
        case bcs: return bcc;
        case beq: return bne;
        case bne: return beq;
        case bmi: return bpl;
        case bpl: return bmi;
        case bvc: return bvs;
        default: return bvc;
    }
}

BlockId Program::add(Block block) {
    blocks.push_back(std::move(block));
    return static_cast<BlockId>(blocks.size() - 1);
}

bool holds_assembly(const Block& block) {
    return std::any_of(block.code.begin(), block.code.end(),
                       [](const Instruction& instruction) { return instruction.kind == Instruction::Kind::assembly; });
}

std::vector<bool> find_reachable(const Program& program) {
    std::vector<bool> reached(program.blocks.size());
    std::vector<BlockId> pending;
    const auto reach = [&](BlockId id) {
        if (reached[static_cast<std::size_t>(id)]) return;
        reached[static_cast<std::size_t>(id)] = true;
        pending.push_back(id);
    };
    for (const BlockId id : program.order) {
        if (program[id].is_entry || holds_assembly(program[id])) reach(id);
    }
    while (!pending.empty()) {
        const Block& block = program[pending.back()];
        pending.pop_back();
        for (const Instruction& instruction : block.code) {
            if (instruction.kind == Instruction::Kind::call) reach(instruction.callee);
        }
        for_each_successor(block.exit, reach);
    }
    return reached;
}

}  // namespace woodgrain::compiler::ir
