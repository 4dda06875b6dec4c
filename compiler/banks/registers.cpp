#include "compiler/banks/registers.h"

namespace woodgrain::compiler::banks {

using opt::Registers;

RegisterUse::RegisterUse(const ir::Program& program)
    : program_(program), at_start_(program.blocks.size()), after_return_(program.blocks.size()) {
    std::vector<std::vector<ir::BlockId>> users(program.blocks.size());
    for (const ir::BlockId id : program.order) {
        ir::for_each_successor(program[id].exit, [&](ir::BlockId next) { users[index_of(next)].push_back(id); });
        for (const ir::Instruction& instruction : program[id].code) {
            if (instruction.kind == ir::Instruction::Kind::call) users[index_of(instruction.callee)].push_back(id);
        }
    }
    for (std::vector<ir::BlockId> pending = program.order; !pending.empty();) {
        const std::size_t block = index_of(pending.back());
        const Registers live = step_back(pending.back());
        pending.pop_back();
        if (live == at_start_[block]) continue;
        at_start_[block] = live;
        pending.insert(pending.end(), users[block].begin(), users[block].end());
    }
}

Registers RegisterUse::step_back(ir::BlockId id) {
    const ir::Block& block = program_[id];
    Registers live = block.exit.returns_value ? Registers::a : Registers::none;
    ir::for_each_successor(block.exit, [&](ir::BlockId next) { live |= at_start_[index_of(next)]; });
    if (block.exit.kind == ir::Exit::Kind::branch) live |= opt::flag_tested_by(block.exit.condition);
    if (block.exit.kind == ir::Exit::Kind::table) live |= Registers::x;
    for (auto instruction = block.code.rbegin(); instruction != block.code.rend(); ++instruction) {
        if (instruction->kind == ir::Instruction::Kind::assembly) {
            live = Registers::none;
        } else if (instruction->kind == ir::Instruction::Kind::call) {
            const std::size_t callee = index_of(instruction->callee);
            after_return_[callee] |= live;
            // A routine of the compiler's own may be trusted to leave an index register alone.
            const bool is_own = program_.blocks[callee].home == ir::Block::Home::program;
            live = at_start_[callee] | (is_own ? live & (Registers::x | Registers::y) : Registers::none);
        } else {
            const opt::Behaviour does =
                opt::Op{.mnemonic = instruction->mnemonic, .mode = instruction->argument.mode}.behaviour();
            live = (live - does.writes) | does.reads;
        }
    }
    return live;
}

bool RegisterUse::must_stay_near(ir::BlockId from, ir::BlockId to) const {
    const ir::Block& target = program_[to];
    if (target.home != ir::Block::Home::program) return false;
    const ir::Origin& statement = target.code.empty() ? target.exit.source : target.code.front().source;
    const bool is_one_statement = statement == program_[from].exit.source && target.names.empty();
    return takes_registers(to) || (is_one_statement && target.bank == program_[from].bank);
}

}  // namespace woodgrain::compiler::banks
