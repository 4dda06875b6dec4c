#include "compiler/banks/registers.h"

namespace woodgrain::compiler::banks {

using opt::Registers;

namespace {

// A register that is only saved and put back is not needed. If it counted, one that is seldom set, such as the overflow
// flag, would tie the whole program into one bank. `pulled` has what was needed of each later pull whose push is to
// come.
Registers live_before(const ir::Instruction& instruction, Registers live, std::vector<Registers>& pulled) {
    using enum isa::Mnemonic;
    const isa::Mnemonic mnemonic = instruction.mnemonic;
    const opt::Behaviour does = opt::Op{.mnemonic = mnemonic, .mode = instruction.argument.mode}.behaviour();
    if (mnemonic == pla || mnemonic == plp) pulled.push_back(live & does.writes);
    if ((mnemonic == pha || mnemonic == php) && !pulled.empty()) {
        const Registers needed = pulled.back();
        pulled.pop_back();
        if (needed == Registers::none) return live;
        if (mnemonic == php && !overlap(needed, Registers::a)) return live | needed;
    }
    const bool is_copy = mnemonic == tax || mnemonic == tay || mnemonic == txa || mnemonic == tya;
    return is_copy && !overlap(live, does.writes) ? live : (live - does.writes) | does.reads;
}

// A function's entry stores Y as its second argument, even if no call gives it one.
bool takes_one_argument(const ir::Program& program, ir::BlockId entry) {
    const ir::Exit& exit = program[entry].exit;
    return exit.kind == ir::Exit::Kind::jump && program[exit.next].argument_count == 1;
}

// Works each block's registers out from those of the blocks that it leads to or calls, until none changes.
template <typename Rule>
void solve_backwards(const ir::Program& program, std::vector<Registers>& by_block, const Rule& rule) {
    std::vector<std::vector<ir::BlockId>> users(program.blocks.size());
    for (const ir::BlockId id : program.order) {
        ir::for_each_successor(program[id].exit, [&](ir::BlockId next) { users[index_of(next)].push_back(id); });
        for (const ir::Instruction& instruction : program[id].code) {
            if (instruction.kind == ir::Instruction::Kind::call) users[index_of(instruction.callee)].push_back(id);
        }
    }
    for (std::vector<ir::BlockId> pending = program.order; !pending.empty();) {
        const std::size_t block = index_of(pending.back());
        const Registers registers = rule(pending.back());
        pending.pop_back();
        if (registers == by_block[block]) continue;
        by_block[block] = registers;
        pending.insert(pending.end(), users[block].begin(), users[block].end());
    }
}

// A routine of the compiler's own may be trusted to leave an index register alone, unless it answers in it.
std::vector<Registers> find_untouched(const ir::Program& program) {
    std::vector<Registers> untouched(program.blocks.size());
    solve_backwards(program, untouched, [&](ir::BlockId id) {
        const ir::Block& block = program[id];
        if (block.home != ir::Block::Home::program) return Registers::none;
        Registers left = block.exit.kind == ir::Exit::Kind::leave ? Registers::x | Registers::y : Registers::none;
        ir::for_each_successor(block.exit, [&](ir::BlockId next) { left |= untouched[index_of(next)]; });
        for (const ir::Instruction& instruction : block.code) {
            if (instruction.kind == ir::Instruction::Kind::call) left = left & untouched[index_of(instruction.callee)];
            if (instruction.kind != ir::Instruction::Kind::machine) continue;
            const opt::Op op{.mnemonic = instruction.mnemonic, .mode = instruction.argument.mode};
            left = left - op.behaviour().writes;
        }
        return left;
    });
    return untouched;
}

}  // namespace

RegisterUse::RegisterUse(const ir::Program& program)
    : program_(program),
      untouched_(find_untouched(program)),
      at_start_(program.blocks.size()),
      after_return_(program.blocks.size()) {
    solve_backwards(program, at_start_, [this](ir::BlockId id) { return step_back(id); });
}

Registers RegisterUse::step_back(ir::BlockId id) {
    const ir::Block& block = program_[id];
    Registers live = block.exit.returns_value ? Registers::a : Registers::none;
    ir::for_each_successor(block.exit, [&](ir::BlockId next) { live |= at_start_[index_of(next)]; });
    if (block.exit.kind == ir::Exit::Kind::branch) live |= opt::flag_tested_by(block.exit.condition);
    if (block.exit.kind == ir::Exit::Kind::table) live |= Registers::x;
    std::vector<Registers> pulled;
    for (auto instruction = block.code.rbegin(); instruction != block.code.rend(); ++instruction) {
        if (instruction->kind == ir::Instruction::Kind::assembly) {
            live = Registers::none;
        } else if (instruction->kind == ir::Instruction::Kind::call) {
            const std::size_t callee = index_of(instruction->callee);
            after_return_[callee] |= live;
            const Registers unset = takes_one_argument(program_, instruction->callee) ? Registers::y : Registers::none;
            live = (at_start_[callee] - unset) | (live & untouched_[callee]);
        } else {
            live = live_before(*instruction, live, pulled);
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
