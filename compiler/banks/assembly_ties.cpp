#include "compiler/banks/assembly_ties.h"

#include <algorithm>

#include "support/text.h"

namespace woodgrain::compiler::banks {
namespace {

// What comes just before assembly may hand it a register, or be a label for its bytes. `game` is neither.
void tie_neighbours(const ir::Program& program, Ties& ties) {
    bool leads_to_assembly = false;
    for (std::size_t i = program.order.size(); i-- > 2;) {
        const ir::Block& block = program[program.order[i]];
        const ir::Block& before = program[program.order[i - 1]];
        leads_to_assembly = ir::holds_assembly(block) || (leads_to_assembly && block.code.empty());
        const bool runs_on = before.exit.kind == ir::Exit::Kind::jump && before.exit.next == program.order[i];
        leads_to_assembly = leads_to_assembly && runs_on;
        if (leads_to_assembly) ties.emplace_back(index_of(program.order[i - 1]), index_of(program.order[i]));
    }
}

}  // namespace

std::optional<std::size_t> Nodes::of_name(std::string_view name, const RomNames& names, Bank near) const {
    if (const auto table = names.table(name)) return of_table(*table);
    const AssemblyLabel* label = names.label(name, near);
    return label != nullptr && label->block ? std::optional(index_of(*label->block)) : std::nullopt;
}

Ties find_assembly_ties(const ir::Program& program, const RomNames& names, bool follows_macros) {
    const Nodes nodes(program);
    std::multimap<std::string, std::size_t> definers;
    for (const ir::BlockId id : program.order) {
        if (!program[id].is_entry) continue;
        for (const std::string& name : program[id].names) definers.emplace(name, index_of(id));
    }
    for_each_assembly_block(program, [&](ir::BlockId id, const assembler::Summary& assembly) {
        for (const assembler::Definition& definition : assembly.definitions) {
            using enum assembler::Definition::Kind;
            if (definition.kind == label || !follows_macros) continue;
            definers.emplace(definition.kind == macro ? to_lower(definition.name) : definition.name, index_of(id));
        }
    });
    Ties ties;
    tie_neighbours(program, ties);
    for_each_assembly_block(program, [&](ir::BlockId id, const assembler::Summary& assembly) {
        for (const assembler::Reference& reference : assembly.references) {
            for (const std::string& name : names.behind(reference.name)) {
                if (const auto node = nodes.of_name(name, names, program[id].bank))
                    ties.emplace_back(index_of(id), *node);
            }
            const bool is_macro = reference.use == assembler::Use::expanded;
            auto [definer, end] = definers.equal_range(is_macro ? to_lower(reference.name) : reference.name);
            for (; definer != end; ++definer) ties.emplace_back(index_of(id), definer->second);
        }
    });
    return ties;
}

Ties find_return_ties(const ir::Program& program, const Cartridge& cartridge) {
    std::vector<std::vector<ir::BlockId>> predecessors(program.blocks.size());
    std::vector<std::vector<ir::BlockId>> callers(program.blocks.size());
    std::vector<ir::BlockId> called;
    for (const ir::BlockId id : program.order) {
        ir::for_each_successor(program[id].exit, [&](ir::BlockId next) { predecessors[index_of(next)].push_back(id); });
        for (const ir::Instruction& instruction : program[id].code) {
            if (instruction.kind != ir::Instruction::Kind::call) continue;
            callers[index_of(instruction.callee)].push_back(id);
            called.push_back(instruction.callee);
        }
        if (std::ranges::count(program[id].names, "vblank_bB_code") > 0) called.push_back(id);
    }
    std::vector<bool> is_in_routine(program.blocks.size());
    ir::walk_from(program, called, [&](ir::BlockId id, const auto&) { is_in_routine[index_of(id)] = true; });

    Ties ties;
    std::vector<ir::BlockId> pending;
    NameSet called_by_assembly;
    for_each_assembly_block(program, [&](ir::BlockId id, const assembler::Summary& assembly) {
        if (std::ranges::count(assembly.outlines, isa::Mnemonic::rts, &assembler::Summary::Outline::mnemonic) > 0)
            pending.push_back(id);
        for (const assembler::Reference& reference : assembly.references) {
            if (reference.use == assembler::Use::called) called_by_assembly.insert(reference.name);
        }
    });
    while (!pending.empty()) {
        const std::size_t block = index_of(pending.back());
        pending.pop_back();
        if (!is_in_routine[block]) continue;
        is_in_routine[block] = false;
        for (const ir::BlockId caller : callers[block]) ties.emplace_back(block, index_of(caller));
        for (const ir::BlockId before : predecessors[block]) {
            ties.emplace_back(block, index_of(before));
            pending.push_back(before);
        }
    }

    std::vector<ir::BlockId> entries = cartridge.addresses_tell_banks ? std::vector<ir::BlockId>() : program.order;
    std::erase_if(entries, [&](ir::BlockId id) {
        return std::ranges::none_of(program[id].names,
                                    [&](const std::string& name) { return called_by_assembly.contains(name); });
    });
    ir::walk_from(program, entries, [&](ir::BlockId id, const auto&) {
        ir::for_each_successor(program[id].exit,
                               [&](ir::BlockId next) { ties.emplace_back(index_of(id), index_of(next)); });
    });
    return ties;
}

}  // namespace woodgrain::compiler::banks
