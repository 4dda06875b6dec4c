#include "compiler/link/restore_pc.h"

#include <algorithm>
#include <utility>

namespace woodgrain::compiler::link {
namespace {

constexpr int cartridge_address_mask = 0x1FFF;

bool may_write(const ir::Instruction& instruction, int port) {
    using enum isa::Mnemonic;
    const auto& [mode, address] = instruction.argument;
    const isa::Mnemonic mnemonic = instruction.mnemonic;
    const bool writes = mnemonic == sta || mnemonic == stx || mnemonic == sty || mnemonic == sax;
    if (!writes || isa::size_of(mode) < 3) return false;
    if (!address.value) return address.is_external;
    const int distance = port - (*address.value & cartridge_address_mask);
    return distance == 0 || (mode != isa::Mode::absolute && distance > 0 && distance < 0x100);
}

// What may have become of the bank bits.
enum class BankBits {
    intact,
    lost_in_assembly,  // that has only just ended: more of it may be the same routine or table, so must follow at once
    lost,
};

// Gives the state at the block's end, and calls `restore` with the index of each instruction that needs the bits.
template <typename Restore>
BankBits follow(const ir::Block& block, BankBits bits, int port, const Restore& restore) {
    for (std::size_t i = 0; i < block.code.size(); ++i) {
        const ir::Instruction& instruction = block.code[i];
        switch (instruction.kind) {
            case ir::Instruction::Kind::call:
                if (bits != BankBits::intact) restore(i);
                bits = BankBits::intact;
                break;
            case ir::Instruction::Kind::assembly:
                if (bits == BankBits::lost) restore(i);
                bits = BankBits::lost_in_assembly;
                break;
            case ir::Instruction::Kind::machine:
                if (bits != BankBits::intact || may_write(instruction, port)) bits = BankBits::lost;
        }
    }
    return bits;
}

void restore_in_bank(ir::Program& program, const std::vector<ir::BlockId>& blocks, int port) {
    std::vector<BankBits> on_entry(program.blocks.size());
    std::vector<std::size_t> position(program.blocks.size());
    const auto index = [](ir::BlockId id) { return static_cast<std::size_t>(id); };
    const bool assembly_branches_out = std::ranges::any_of(program.assembly, &assembler::Summary::branches_out);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        position[index(blocks[i])] = i;
        if (assembly_branches_out && program[blocks[i]].is_entry)
            on_entry[index(blocks[i])] = BankBits::lost_in_assembly;
    }
    for (std::vector<ir::BlockId> pending = blocks; !pending.empty();) {
        const ir::BlockId id = pending.back();
        pending.pop_back();
        const BankBits bits = follow(program[id], on_entry[index(id)], port, [](std::size_t) {});
        const ir::Exit& exit = program[id].exit;
        const bool falls_through =
            exit.kind == ir::Exit::Kind::jump && position[index(exit.next)] == position[index(id)] + 1;
        if (!falls_through && exit.kind != ir::Exit::Kind::branch) continue;
        ir::for_each_successor(exit, [&](ir::BlockId next) {
            if (on_entry[index(next)] >= bits) return;
            on_entry[index(next)] = bits;
            pending.push_back(next);
        });
    }
    for (const ir::BlockId id : blocks) {
        const std::vector<ir::Instruction>& old = program[id].code;
        std::vector<bool> needs_jump(old.size());
        follow(program[id], on_entry[index(id)], port, [&](std::size_t i) { needs_jump[i] = true; });
        std::vector<ir::Instruction> code;
        for (std::size_t i = 0; i < old.size(); ++i) {
            if (needs_jump[i])
                code.push_back(
                    {.mnemonic = isa::Mnemonic::jmp, .argument = at(Operand::here().plus(3)), .source = old[i].source});
            code.push_back(old[i]);
        }
        program[id].code = std::move(code);
    }
}

}  // namespace

void restore_pc_before_calls(ir::Program& program, const Cartridge& cartridge) {
    if (!cartridge.call_port) return;
    const std::vector<bool> reachable = ir::find_reachable(program);
    for (const BankLayout& bank : cartridge.banks) {
        if (bank.address <= cartridge_address_mask) continue;
        std::vector<ir::BlockId> blocks = program.order;
        std::erase_if(blocks, [&](ir::BlockId id) {
            return program[id].bank != bank.bank || !reachable[static_cast<std::size_t>(id)];
        });
        restore_in_bank(program, blocks, *cartridge.call_port);
    }
}

}  // namespace woodgrain::compiler::link
