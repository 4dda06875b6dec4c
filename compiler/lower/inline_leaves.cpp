#include "compiler/lower/inline_leaves.h"

#include <map>

#include "compiler/lower/code.h"

namespace woodgrain::compiler::lower {
namespace {

// Empty unless it is short, lies in this bank, and is the compiler's: the program's routines have their lines.
std::vector<ir::BlockId> list_leaf(const ir::Program& program, ir::BlockId routine, Bank bank) {
    constexpr int most_bytes = 48;
    int bytes = 0;
    bool can_be_copied = true;
    const auto fits = [&](ir::BlockId id) {
        const ir::Block& block = program[id];
        bytes += 1;
        can_be_copied = can_be_copied && block.home == ir::Block::Home::program && block.bank == bank &&
                        !is_label(block) && block.exit.kind != ir::Exit::Kind::table;
        for (const ir::Instruction& instruction : block.code) {
            bytes += instruction.size();
            can_be_copied =
                can_be_copied && instruction.kind == ir::Instruction::Kind::machine && !instruction.drops_return;
        }
        return can_be_copied = can_be_copied && bytes <= most_bytes;
    };
    const std::vector<std::string>& names = program[routine].names;
    if (names.empty() || !names.front().starts_with("wg_") || !fits(routine)) return {};
    const std::vector<ir::BlockId> blocks = list_run_from(program, {routine}, fits);
    return can_be_copied ? blocks : std::vector<ir::BlockId>();
}

// Gives the new blocks in order; the last has what followed the call.
std::vector<ir::BlockId> copy_in_line(ir::Program& program, ir::BlockId caller, std::size_t index,
                                      const std::vector<ir::BlockId>& leaf) {
    ir::Origin source = program[caller].code[index].source;
    source.check = 0;
    const Bank bank = program[caller].bank;
    std::map<ir::BlockId, ir::BlockId> copies;
    std::vector<ir::BlockId> added;
    added.reserve(leaf.size() + 1);
    for (const ir::BlockId id : leaf)
        added.push_back(copies[id] = program.add({.bank = bank, .code = program[id].code, .exit = program[id].exit}));
    const auto call = program[caller].code.begin() + static_cast<std::ptrdiff_t>(index);
    const ir::BlockId rest =
        program.add({.bank = bank, .code = {call + 1, program[caller].code.end()}, .exit = program[caller].exit});
    for (const ir::BlockId id : added) {
        ir::Block& copy = program[id];
        for (ir::Instruction& instruction : copy.code) instruction.source = source;
        ir::for_each_successor(copy.exit, [&](ir::BlockId& next) { next = copies.at(next); });
        if (copy.exit.kind == ir::Exit::Kind::leave) copy.exit = {.kind = ir::Exit::Kind::jump, .next = rest};
        copy.exit.source = source;
    }
    program[caller].code.resize(index);
    program[caller].exit = {.kind = ir::Exit::Kind::jump, .next = added.front(), .source = source};
    added.push_back(rest);
    return added;
}

}  // namespace

void inline_leaves(ir::Program& program, const StackRoom& room) {
    std::vector<int> depths(program.blocks.size());
    const ir::StackDepths found(program);
    for (const ir::BlockId id : program.order) depths[index_of(id)] = found[id].on_entry;

    std::vector<ir::BlockId> order;
    for (ir::BlockId id : std::vector(program.order)) {
        order.push_back(id);
        int depth = depths[index_of(id)];
        for (std::size_t i = 0; i < program[id].code.size();) {
            const ir::Instruction& step = program[id].code[i++];
            depth += ir::bytes_pushed(step);
            if (!is_call(step) || depth + 2 <= room.bytes) continue;
            // Where nothing bounds the depth, only the score's sums are worth their bytes.
            const std::vector<ir::BlockId> leaf = list_leaf(program, step.callee, program[id].bank);
            if (leaf.empty() ||
                (depth >= ir::unbounded_stack && !program[step.callee].names.front().starts_with("wg_add_")))
                continue;
            const std::vector<ir::BlockId> added = copy_in_line(program, id, i - 1, leaf);
            order.insert(order.end(), added.begin(), added.end());
            id = added.back();
            i = 0;
        }
    }
    program.order = std::move(order);
}

}  // namespace woodgrain::compiler::lower
