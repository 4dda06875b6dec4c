#include "compiler/banks/pointers.h"

#include <array>
#include <utility>

namespace woodgrain::compiler::banks {
namespace {

// A node is a byte of RAM, or a value in a register.
class AddressFlow {
public:
    AddressFlow(const ir::Program& program, const RomNames& names)
        : program_(program), names_(names), nodes_(program.blocks.size() * register_count) {
        stack_ = add({});
        result_ = add({});
        for (const ir::BlockId id : program.order) follow(id);
    }

    NameSet targets_of(const Operand& pointer) {
        NameSet targets;
        std::vector<std::size_t> pending{variable(pointer), variable(pointer.plus(1))};
        std::vector<bool> is_seen(nodes_.size());
        while (!pending.empty()) {
            const std::size_t node = pending.back();
            pending.pop_back();
            if (is_seen[node]) continue;
            is_seen[node] = true;
            targets.insert(nodes_[node].names.begin(), nodes_[node].names.end());
            pending.insert(pending.end(), nodes_[node].sources.begin(), nodes_[node].sources.end());
        }
        return targets;
    }

private:
    enum Register : std::size_t { a, x, y, register_count };
    using Registers = std::array<std::size_t, register_count>;
    struct Node {
        std::vector<std::size_t> sources;
        NameSet names;
    };

    std::size_t add(Node node) {
        nodes_.push_back(std::move(node));
        return nodes_.size() - 1;
    }

    // A Superchip's byte has two addresses.
    std::size_t variable(const Operand& address) {
        const bool is_in_cartridge = (address.value.value_or(0) & 0x1000) != 0;
        const auto [entry, is_new] =
            variables_.try_emplace(is_in_cartridge ? Operand::number(*address.value & 0x107F) : address);
        if (is_new) entry->second = add({});
        return entry->second;
    }

    std::size_t value_of(const Argument& argument) {
        NameSet named = names_.behind(argument.operand);
        if (argument.mode == isa::Mode::immediate) return add({.names = std::move(named)});
        if (argument.mode == isa::Mode::indirect_y) return add({});
        const auto table = named.empty() ? std::nullopt : names_.table(*named.begin());
        if (!table) return variable(argument.operand);
        const auto [entry, is_new] = contents_.try_emplace(*table);
        if (!is_new) return entry->second;
        Node contents;
        for (const Operand& byte : program_.tables[*table].bytes) contents.names.merge(names_.behind(byte));
        return entry->second = add(std::move(contents));
    }

    void flow(std::size_t from, std::size_t to) { nodes_[to].sources.push_back(from); }

    void enter(ir::BlockId id, const Registers& held) {
        for (std::size_t i = 0; i < register_count; ++i) flow(held[i], index_of(id) * register_count + i);
    }

    void follow(ir::BlockId id) {
        const std::size_t first = index_of(id) * register_count;
        Registers held{first + a, first + x, first + y};
        for (const ir::Instruction& instruction : program_[id].code) {
            if (instruction.kind == ir::Instruction::Kind::machine) run(instruction, held);
            if (instruction.kind != ir::Instruction::Kind::call) continue;
            enter(instruction.callee, held);
            held[a] = result_;
        }
        if (program_[id].exit.returns_value) flow(held[a], result_);
        ir::for_each_successor(program_[id].exit, [&](ir::BlockId next) { enter(next, held); });
    }

    void run(const ir::Instruction& instruction, Registers& held) {
        using enum isa::Mnemonic;
        const Argument& argument = instruction.argument;
        switch (instruction.mnemonic) {
            case lda: held[a] = value_of(argument); break;
            case ldx: held[x] = value_of(argument); break;
            case ldy: held[y] = value_of(argument); break;
            case sta: flow(held[a], variable(argument.operand)); break;
            case stx: flow(held[x], variable(argument.operand)); break;
            case sty: flow(held[y], variable(argument.operand)); break;
            case tax: held[x] = held[a]; break;
            case tay: held[y] = held[a]; break;
            case txa: held[a] = held[x]; break;
            case tya: held[a] = held[y]; break;
            case pha: flow(held[a], stack_); break;
            case pla: held[a] = stack_; break;
            case adc:
            case sbc:
            case and_:
            case ora:
            case eor: held[a] = add({.sources = {held[a], value_of(argument)}}); break;
            default: break;
        }
    }

    const ir::Program& program_;
    const RomNames& names_;
    std::vector<Node> nodes_;  // the first are the registers at the start of each block
    std::unordered_map<Operand, std::size_t, Operand::Hash> variables_;
    std::unordered_map<std::size_t, std::size_t> contents_;  // by table
    std::size_t stack_ = 0;
    std::size_t result_ = 0;
};

}  // namespace

std::vector<Operand> pointers_of(const assembler::Summary& assembly, const CheckedProgram& checked) {
    const auto value_of = [&](const std::string& name) -> std::optional<std::int64_t> {
        const Symbol* symbol = checked.symbols.find(name);
        return symbol != nullptr ? symbol->operand.value : std::nullopt;
    };
    std::vector<Operand> pointers;
    for (const assembler::Access& access : assembly.accesses) {
        const auto address = access.is_indirect() ? access.address.evaluate(value_of) : std::nullopt;
        if (address) pointers.push_back(Operand::number(static_cast<int>(*address)));
    }
    return pointers;
}

PointerTargets find_pointer_targets(const ir::Program& program, const CheckedProgram& checked, const RomNames& names) {
    PointerTargets targets;
    const auto add_pointers = [&](const assembler::Summary& assembly) {
        for (const Operand& pointer : pointers_of(assembly, checked)) targets.try_emplace(pointer);
    };
    for_each_assembly_block(program, [&](ir::BlockId, const assembler::Summary& assembly) { add_pointers(assembly); });
    for_each_assembly_file(checked, [&](Bank, const AssemblyFile& file) { add_pointers(file); });
    for (const ir::BlockId id : program.order) {
        for (const ir::Instruction& instruction : program[id].code) {
            if (reads_through_pointer(instruction)) targets.try_emplace(instruction.argument.operand);
        }
    }
    if (targets.empty()) return targets;
    AddressFlow flow(program, names);
    for (auto& [pointer, found] : targets) found = flow.targets_of(pointer);
    return targets;
}

}  // namespace woodgrain::compiler::banks
