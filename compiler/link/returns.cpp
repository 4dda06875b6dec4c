#include "compiler/link/returns.h"

#include <algorithm>
#include <map>

namespace woodgrain::compiler::link {
namespace {

using BankSet = std::uint32_t;

BankSet only(Bank bank) { return BankSet{1} << number_of(bank); }
std::size_t index(ir::BlockId id) { return static_cast<std::size_t>(id); }

using AssemblyJumps = std::map<ir::BlockId, std::vector<ir::BlockId>>;

// The BASIC labels that each block's assembly jumps or branches to: a `return` there ends the same call.
AssemblyJumps find_assembly_jumps(const ir::Program& program) {
    std::map<std::string_view, ir::BlockId> entries;
    for (const ir::BlockId id : program.order) {
        if (!program[id].is_entry) continue;
        for (const std::string& name : program[id].names) entries.emplace(name, id);
    }
    AssemblyJumps jumps;
    for (const ir::BlockId id : program.order) {
        for (const ir::Instruction& instruction : program[id].code) {
            if (instruction.kind != ir::Instruction::Kind::assembly) continue;
            for (const assembler::Reference& reference : program.assembly[instruction.assembly].references) {
                const auto entry = entries.find(reference.name);
                if (reference.use == assembler::Use::jumped_to && entry != entries.end())
                    jumps[id].push_back(entry->second);
            }
        }
    }
    return jumps;
}

// The blocks from which control goes back to whoever called one of `starts`.
std::vector<ir::BlockId> returns_from(const ir::Program& program, const AssemblyJumps& jumps,
                                      std::vector<ir::BlockId> starts) {
    std::vector<ir::BlockId> found;
    ir::walk_from(program, std::move(starts), [&](ir::BlockId id, const auto& reach) {
        if (program[id].exit.kind == ir::Exit::Kind::leave || program[id].home == ir::Block::Home::kernel)
            found.push_back(id);
        if (const auto more = jumps.find(id); more != jumps.end())
            std::for_each(more->second.begin(), more->second.end(), reach);
    });
    return found;
}

bool has_name(const ir::Block& block, std::string_view name) {
    return std::find(block.names.begin(), block.names.end(), name) != block.names.end();
}

// After `pop`, or where assembly may come in, the return address is anyone's.
bool hides_callers(const ir::Program& program, const ir::Block& block) {
    if (block.is_entry && !has_name(block, "game") && !has_name(block, "vblank_bB_code")) return true;
    return std::any_of(block.code.begin(), block.code.end(), [&](const ir::Instruction& instruction) {
        if (instruction.kind != ir::Instruction::Kind::assembly) return instruction.drops_return;
        return std::ranges::any_of(program.assembly[instruction.assembly].outlines,
                                   &assembler::Summary::Outline::has_label);
    });
}

// The entry, and each `pop` in the routines that it calls, after which a return may be to the entry's caller.
std::vector<ir::BlockId> with_inner_pops(const ir::Program& program, ir::BlockId entry) {
    std::vector<ir::BlockId> starts{entry};
    ir::walk_from(program, {entry}, [&](ir::BlockId id, const auto& reach) {
        for (const ir::Instruction& instruction : program[id].code) {
            if (instruction.kind == ir::Instruction::Kind::call) reach(instruction.callee);
            if (instruction.drops_return) starts.push_back(id);
        }
    });
    return starts;
}

struct Routine {
    BankSet callers = 0;
    std::vector<ir::BlockId> returns;
};

void spread_bank_tags(const ir::Program& program, const std::map<ir::BlockId, Routine>& routines, ReturnPlan& plan) {
    // A far call is always tagged, even if the routine jumps back to the caller's bank before it returns.
    for (const auto& [entry, routine] : routines) {
        if (routine.callers == only(program[entry].bank)) continue;
        for (const ir::BlockId id : routine.returns) plan.returns[index(id)] = Distance::far;
    }
    for (bool is_changed = true; is_changed;) {
        is_changed = false;
        for (const auto& [entry, routine] : routines) {
            const auto is_far = [&](ir::BlockId id) { return plan.returns[index(id)] != Distance::near; };
            if (plan.needs_bank_tag[index(entry)] ||
                std::none_of(routine.returns.begin(), routine.returns.end(), is_far))
                continue;
            plan.needs_bank_tag[index(entry)] = is_changed = true;
            for (const ir::BlockId id : routine.returns) plan.returns[index(id)] = Distance::far;
        }
    }
}

}  // namespace

bool addresses_tell_banks(const Cartridge& cartridge) { return cartridge.code_bank_count() <= 8; }

ReturnPlan plan_returns(const ir::Program& program, const std::vector<bool>& reachable, const Cartridge& cartridge) {
    std::map<ir::BlockId, Routine> routines;
    std::vector<ir::BlockId> hidden;
    for (const ir::BlockId id : program.order) {
        const ir::Block& block = program[id];
        if (!reachable[index(id)]) continue;
        if (has_name(block, "vblank_bB_code")) routines[id].callers |= only(cartridge.kernel_bank);
        if (hides_callers(program, block)) hidden.push_back(id);
        for (const ir::Instruction& instruction : block.code) {
            if (instruction.kind == ir::Instruction::Kind::call)
                routines[instruction.callee].callers |= only(block.bank);
        }
    }
    const AssemblyJumps jumps = find_assembly_jumps(program);
    std::vector<BankSet> callers(program.blocks.size());
    for (auto& [entry, routine] : routines) {
        routine.returns = returns_from(
            program, jumps, addresses_tell_banks(cartridge) ? std::vector{entry} : with_inner_pops(program, entry));
        for (const ir::BlockId id : routine.returns) callers[index(id)] |= routine.callers;
    }
    for (const ir::BlockId id : returns_from(program, jumps, hidden)) {
        const ir::ReturnTo written = program[id].exit.written_as;
        const bool may_be_far = written == ir::ReturnTo::other_bank ||
                                (written == ir::ReturnTo::any_bank && addresses_tell_banks(cartridge));
        callers[index(id)] |=
            (written != ir::ReturnTo::other_bank ? only(program[id].bank) : 0) | (may_be_far ? only(Bank{0}) : 0);
    }
    ReturnPlan plan{.needs_bank_tag = std::vector<bool>(program.blocks.size())};
    for (std::size_t i = 0; i < callers.size(); ++i) {
        const BankSet home = only(program.blocks[i].bank);
        const bool is_kernel = program.blocks[i].home == ir::Block::Home::kernel;
        plan.returns.push_back(is_kernel                   ? Distance::far
                               : (callers[i] & ~home) == 0 ? Distance::near
                               : (callers[i] & home) == 0  ? Distance::far
                                                           : Distance::either);
    }
    if (!addresses_tell_banks(cartridge)) spread_bank_tags(program, routines, plan);
    return plan;
}

}  // namespace woodgrain::compiler::link
