// Small things that the passes here share, for reading and writing instructions and for following calls.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/optimise/op.h"

namespace woodgrain::compiler::lower {

constexpr std::size_t index_of(ir::BlockId id) { return static_cast<std::size_t>(id); }

inline opt::Behaviour behaviour_of(const ir::Instruction& instruction) {
    return opt::Op{.mnemonic = instruction.mnemonic, .mode = instruction.argument.mode}.behaviour();
}

inline bool is_machine(const ir::Instruction& instruction, isa::Mnemonic mnemonic) {
    return instruction.kind == ir::Instruction::Kind::machine && instruction.mnemonic == mnemonic;
}

inline bool is_call(const ir::Instruction& instruction) { return instruction.kind == ir::Instruction::Kind::call; }

inline bool is_direct(const Argument& argument) {
    return argument.mode == isa::Mode::zero_page || argument.mode == isa::Mode::absolute;
}

// Of the byte that it reads or writes, or of the base of its index, or of its pointer.
inline std::optional<int> address_in(const ir::Instruction& instruction) {
    const bool has_address = instruction.kind == ir::Instruction::Kind::machine &&
                             instruction.argument.mode != isa::Mode::implied &&
                             instruction.argument.mode != isa::Mode::immediate;
    return has_address ? instruction.argument.operand.value : std::nullopt;
}

inline bool has_name(const ir::Block& block, std::string_view name) {
    return std::ranges::count(block.names, name) > 0;
}

// Whether one of the program's labels stands there. No register holds anything at a label.
inline bool is_label(const ir::Block& block) {
    return block.home == ir::Block::Home::program &&
           std::ranges::any_of(block.names, [](const std::string& name) { return name.starts_with('.'); });
}

inline bool is_drawscreen(const ir::Block& block) {
    return block.home == ir::Block::Home::kernel && has_name(block, "drawscreen");
}

inline std::optional<ir::BlockId> find_block(const ir::Program& program, std::string_view name) {
    const auto found = std::ranges::find_if(program.order, [&](ir::BlockId id) { return has_name(program[id], name); });
    return found != program.order.end() ? std::optional(*found) : std::nullopt;
}

// Appends instructions that belong to one statement.
struct CodeWriter {
    std::vector<ir::Instruction>& code;
    ir::Origin source;

    void operator()(isa::Mnemonic mnemonic, Argument argument = {}) const {
        code.push_back({.mnemonic = mnemonic, .argument = std::move(argument), .source = source});
        code.back().source.check = 0;
    }
};

// The blocks that can run from `starts` on, those of the routines that they call included, each once.
// It goes into no later block for which `enters` is false.
template <typename Enters>
std::vector<ir::BlockId> list_run_from(const ir::Program& program, std::vector<ir::BlockId> starts,
                                       const Enters& enters) {
    std::vector<bool> is_seen(program.blocks.size());
    for (const ir::BlockId id : starts) is_seen[index_of(id)] = true;
    std::vector<ir::BlockId> blocks = std::move(starts);
    const auto reach = [&](ir::BlockId id) {
        if (!is_seen[index_of(id)] && enters(id)) blocks.push_back(id);
        is_seen[index_of(id)] = true;
    };
    for (std::size_t next = 0; next < blocks.size();) {
        const ir::Block& block = program[blocks[next++]];
        for (const ir::Instruction& instruction : block.code) {
            if (is_call(instruction)) reach(instruction.callee);
        }
        ir::for_each_successor(block.exit, reach);
    }
    return blocks;
}

// Calls `update` for each block, and again for those that jump to one or call it whenever it returns true for that.
template <typename Update>
void solve_backwards(const ir::Program& program, const Update& update) {
    std::vector<std::vector<ir::BlockId>> sources(program.blocks.size());
    for (const ir::BlockId id : program.order) {
        const auto leads_to = [&](ir::BlockId to) { sources[index_of(to)].push_back(id); };
        ir::for_each_successor(program[id].exit, leads_to);
        for (const ir::Instruction& instruction : program[id].code) {
            if (is_call(instruction)) leads_to(instruction.callee);
        }
    }
    std::vector<bool> is_pending(program.blocks.size(), true);
    for (std::vector<ir::BlockId> pending = program.order; !pending.empty();) {
        const ir::BlockId id = pending.back();
        pending.pop_back();
        is_pending[index_of(id)] = false;
        if (!update(id)) continue;
        for (const ir::BlockId source : sources[index_of(id)]) {
            if (!is_pending[index_of(source)]) pending.push_back(source);
            is_pending[index_of(source)] = true;
        }
    }
}

}  // namespace woodgrain::compiler::lower
