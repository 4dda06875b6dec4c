#include "compiler/banks/moves.h"

#include <utility>

namespace woodgrain::compiler::banks {

void split_after_start(ir::Program& program) {
    const ir::BlockId start = program.order.front();
    const ir::BlockId rest = program.add({.code = std::exchange(program[start].code, {}), .exit = program[start].exit});
    program[start].exit = {.kind = ir::Exit::Kind::jump, .next = rest};
    program.order.insert(program.order.begin() + 1, rest);
}

void split_long_blocks(ir::Program& program, const RomNames& names) {
    constexpr std::size_t longest = 96;
    for (ir::BlockId id : std::exchange(program.order, {})) {
        program.order.push_back(id);
        const ir::Exit exit = program[id].exit;
        std::size_t length = 0;
        for (ir::Instruction& instruction : std::exchange(program[id].code, {})) {
            if (length > longest && !(instruction.source == program[id].code.back().source)) {
                const ir::BlockId rest = program.add({.bank = program[id].bank});
                program[id].exit = {
                    .kind = ir::Exit::Kind::jump, .next = rest, .source = program[id].code.back().source};
                program.order.push_back(id = rest);
                length = 0;
            }
            length += static_cast<std::size_t>(instruction.size());
            // What a call leads to may be as long as any table.
            if (instruction.kind == ir::Instruction::Kind::call) length += longest / 2;
            for (const std::string& name : names.behind(instruction.argument.operand)) {
                const auto table = reads_directly(instruction) ? names.table(name) : std::nullopt;
                if (table) length += program.tables[*table].bytes.size();
            }
            program[id].code.push_back(std::move(instruction));
        }
        program[id].exit = exit;
    }
}

void locate_assembly_labels(ir::Program& program, const RomNames& names) {
    for (ir::Block& block : program.blocks) {
        if (block.home == ir::Block::Home::assembly) block.bank = names.bank_of(block.names[0], block.bank);
    }
}

void keep_branches_in_their_banks(ir::Program& program) {
    for (const ir::BlockId id : std::vector(program.order)) {
        ir::Exit exit = program[id].exit;
        if (exit.kind == ir::Exit::Kind::jump) continue;
        const Bank bank = program[id].bank;
        std::map<ir::BlockId, ir::BlockId> jumps;
        ir::for_each_successor(exit, [&](ir::BlockId& next) {
            if (program[next].bank == bank) return;
            const auto [jump, is_new] = jumps.try_emplace(next);
            if (is_new) {
                jump->second = program.order.emplace_back(program.add(
                    {.bank = bank, .exit = {.kind = ir::Exit::Kind::jump, .next = next, .source = exit.source}}));
            }
            next = jump->second;
        });
        program[id].exit = std::move(exit);
    }
}

}  // namespace woodgrain::compiler::banks
