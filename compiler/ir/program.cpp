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
    std::vector<BlockId> starts = program.order;
    std::erase_if(starts, [&](BlockId id) { return !program[id].is_entry && !holds_assembly(program[id]); });
    std::vector<bool> reached(program.blocks.size());
    walk_from(program, std::move(starts), [&](BlockId id, const auto& reach) {
        reached[static_cast<std::size_t>(id)] = true;
        for (const Instruction& instruction : program[id].code) {
            if (instruction.kind == Instruction::Kind::call) reach(instruction.callee);
        }
    });
    return reached;
}

}  // namespace woodgrain::compiler::ir
