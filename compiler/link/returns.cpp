#include "compiler/link/returns.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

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

// Where control can go without leaving the routine that it is in. A block's node has the block's number.
class RoutineGraph {
public:
    using Nodes = std::vector<std::size_t>;

    // With `follows_pops`, a routine also goes on at each `pop` in those that it calls. A second node for each block
    // stands for being there within such a call.
    RoutineGraph(const ir::Program& program, bool follows_pops)
        : successors(program.blocks.size() * (follows_pops ? 2 : 1)), predecessors(successors.size()) {
        for (const auto& [from, targets] : find_assembly_jumps(program)) {
            for (const ir::BlockId to : targets) connect(index(from), index(to));
        }
        const std::size_t inner = program.blocks.size();
        for (std::size_t from = 0; from < inner; ++from) {
            const ir::Block& block = program.blocks[from];
            ir::for_each_successor(block.exit, [&](ir::BlockId to) { connect(from, index(to)); });
            if (!follows_pops) continue;
            ir::for_each_successor(block.exit, [&](ir::BlockId to) { connect(inner + from, inner + index(to)); });
            for (const ir::Instruction& instruction : block.code) {
                if (instruction.drops_return) connect(inner + from, from);
                if (instruction.kind != ir::Instruction::Kind::call) continue;
                connect(from, inner + index(instruction.callee));
                connect(inner + from, inner + index(instruction.callee));
            }
        }
    }

    // Adds each node's banks to those of all that it leads to. A node is visited once for each bank at most.
    void spread(std::vector<BankSet>& banks) const {
        banks.resize(successors.size());
        Nodes pending(banks.size());
        std::iota(pending.rbegin(), pending.rend(), 0);
        while (!pending.empty()) {
            const std::size_t from = pending.back();
            pending.pop_back();
            for (const std::size_t to : successors[from]) {
                if ((banks[from] & ~banks[to]) != 0) pending.push_back(to);
                banks[to] |= banks[from];
            }
        }
    }

    std::vector<Nodes> successors;
    std::vector<Nodes> predecessors;

private:
    void connect(std::size_t from, std::size_t to) {
        successors[from].push_back(to);
        predecessors[to].push_back(from);
    }
};

bool returns(const ir::Block& block) {
    return block.exit.kind == ir::Exit::Kind::leave || block.home == ir::Block::Home::kernel;
}

// A far return needs a tagged address, and a tagged address needs a far return. So the need spreads back from each
// such return to the routines that reach it, and on from those to their other returns.
void spread_bank_tags(const ir::Program& program, const RoutineGraph& graph, const std::vector<BankSet>& called_from,
                      ReturnPlan& plan) {
    enum Direction : std::size_t { forwards, backwards };
    const std::size_t count = program.blocks.size();
    std::vector<std::pair<std::size_t, Direction>> pending;
    for (std::size_t i = 0; i < count; ++i) {
        // A far call is always tagged, even if the routine jumps back to the caller's bank before it returns.
        if ((called_from[i] & ~only(program.blocks[i].bank)) != 0) pending.emplace_back(i, forwards);
        if (plan.returns[i] != Distance::near) pending.emplace_back(i, backwards);
    }
    std::vector<std::array<bool, 2>> is_seen(graph.successors.size());
    while (!pending.empty()) {
        const auto [node, direction] = pending.back();
        pending.pop_back();
        if (std::exchange(is_seen[node][direction], true)) continue;
        for (const std::size_t next : (direction == forwards ? graph.successors : graph.predecessors)[node])
            pending.emplace_back(next, direction);
        if (node >= count) continue;
        if (direction == forwards && returns(program.blocks[node])) {
            plan.returns[node] = Distance::far;
            pending.emplace_back(node, backwards);
        } else if (direction == backwards && called_from[node] != 0) {
            plan.needs_bank_tag[node] = true;
            pending.emplace_back(node, forwards);
        }
    }
}

}  // namespace

ReturnPlan plan_returns(const ir::Program& program, const std::vector<bool>& reachable, const Cartridge& cartridge) {
    constexpr BankSet unknown_caller = 1;  // no bank has the number 0
    std::vector<BankSet> called_from(program.blocks.size());
    std::vector<BankSet> callers(program.blocks.size());
    for (const ir::BlockId id : program.order) {
        const ir::Block& block = program[id];
        if (!reachable[index(id)]) continue;
        if (has_name(block, "vblank_bB_code")) called_from[index(id)] |= only(cartridge.kernel_bank);
        if (hides_callers(program, block)) callers[index(id)] = unknown_caller;
        for (const ir::Instruction& instruction : block.code) {
            if (instruction.kind == ir::Instruction::Kind::call)
                called_from[index(instruction.callee)] |= only(block.bank);
        }
    }
    for (std::size_t i = 0; i < callers.size(); ++i) callers[i] |= called_from[i];
    const RoutineGraph graph(program, !cartridge.addresses_tell_banks);
    graph.spread(callers);

    ReturnPlan plan{.needs_bank_tag = std::vector<bool>(program.blocks.size())};
    for (std::size_t i = 0; i < program.blocks.size(); ++i) {
        const ir::Block& block = program.blocks[i];
        bool may_be_near = (callers[i] & only(block.bank)) != 0;
        bool may_be_far = (callers[i] & ~only(block.bank) & ~unknown_caller) != 0;
        if ((callers[i] & unknown_caller) != 0) {
            const ir::ReturnTo written = block.exit.written_as;
            may_be_near = may_be_near || written != ir::ReturnTo::other_bank;
            may_be_far = may_be_far || written == ir::ReturnTo::other_bank ||
                         (written == ir::ReturnTo::any_bank && cartridge.addresses_tell_banks);
        }
        plan.returns.push_back(block.home == ir::Block::Home::kernel ? Distance::far
                               : !returns(block) || !may_be_far      ? Distance::near
                               : may_be_near                         ? Distance::either
                                                                     : Distance::far);
    }
    if (!cartridge.addresses_tell_banks) spread_bank_tags(program, graph, called_from, plan);
    return plan;
}

}  // namespace woodgrain::compiler::link
