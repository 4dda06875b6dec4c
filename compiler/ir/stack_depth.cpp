#include "compiler/ir/stack_depth.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace woodgrain::compiler::ir {
namespace {

constexpr int return_address = 2;
// Beyond any program that works, and low enough for a growing loop to get there soon.
constexpr int deepest_counted = 32;

bool is_called(const Block& block, std::string_view name) {
    return std::find(block.names.begin(), block.names.end(), name) != block.names.end();
}

int after_pushing(int depth, int bytes) {
    return depth == unbounded_stack || depth + bytes > deepest_counted ? unbounded_stack : std::max(0, depth + bytes);
}

int bytes_pushed(isa::Mnemonic mnemonic) {
    using enum isa::Mnemonic;
    if (mnemonic == pha || mnemonic == php) return 1;
    return mnemonic == pla || mnemonic == plp ? -1 : 0;
}

}  // namespace

StackDepths::StackDepths(const Program& program)
    : program_(program), uses_(program.blocks.size()), open_calls_(uses_.size()), is_pending_(uses_.size()) {
    for (const BlockId id : program.order) {
        if (is_called(program[id], "vblank_bB_code")) vblank_ = id;
    }
    for (const BlockId id : program.order) {
        if (program[id].is_entry && id != vblank_) reach(id, 0, !is_called(program[id], "game"), {});
    }
    follow_pending();
    for (const BlockId id : program.order) {
        const bool is_root = program[id].is_entry || holds_assembly(program[id]);
        if (is_root && !(*this)[id].is_reached) reach(id, 0, true, {});
    }
    follow_pending();
}

void StackDepths::reach(BlockId id, int depth, bool is_unknown, Call call) {
    const auto index = static_cast<std::size_t>(id);
    StackUse& use = uses_[index];
    const bool is_deeper = !use.is_reached || depth > use.on_entry;
    if (!is_deeper && (use.is_unknown || !is_unknown)) return;
    if (is_deeper) {
        use.on_entry = depth;
        open_calls_[index] = call;
    }
    use.is_reached = true;
    use.is_unknown = use.is_unknown || is_unknown;
    if (!is_pending_[index]) pending_.push_back(id);
    is_pending_[index] = true;
}

void StackDepths::follow_pending() {
    while (!pending_.empty()) {
        for (const BlockId id : std::exchange(pending_, {})) {
            is_pending_[static_cast<std::size_t>(id)] = false;
            follow(id);
        }
    }
}

void StackDepths::follow(BlockId id) {
    const Block& block = program_[id];
    StackUse& use = uses_[static_cast<std::size_t>(id)];
    const Call open_call = open_calls_[static_cast<std::size_t>(id)];
    int depth = use.on_entry;
    bool is_unknown = use.is_unknown;
    const auto touch = [&](int bytes) { use.deepest = std::max(use.deepest, after_pushing(depth, bytes)); };
    touch(0);
    for (const Instruction& instruction : block.code) {
        if (instruction.kind == Instruction::Kind::machine) {
            depth = after_pushing(depth, bytes_pushed(instruction.mnemonic));
            touch(0);
        } else if (instruction.kind == Instruction::Kind::assembly) {
            is_unknown = is_unknown || program_.assembly[instruction.assembly].unbalances_stack;
        } else if (const Block& callee = program_[instruction.callee]; callee.home != Block::Home::kernel) {
            touch(return_address);
            reach(instruction.callee, after_pushing(depth, return_address), is_unknown, {&instruction, id});
        } else {
            // A kernel routine makes one call of its own at a time.
            touch(2 * return_address);
            if (!is_called(callee, "drawscreen")) continue;
            use.at_draw = std::max(use.at_draw.value_or(0), after_pushing(depth, return_address));
            if (vblank_) reach(*vblank_, after_pushing(depth, 2 * return_address), is_unknown, {&instruction, id});
        }
    }
    if (block.exit.kind == Exit::Kind::table) touch(return_address);
    const bool has_popped = depth < use.on_entry && open_call.instruction != nullptr;
    const Call still_open = has_popped ? open_calls_[static_cast<std::size_t>(open_call.block)] : open_call;
    for_each_successor(block.exit, [&](BlockId next) { reach(next, depth, is_unknown, still_open); });
}

std::vector<const Instruction*> StackDepths::calls_to(BlockId id) const {
    std::vector<const Instruction*> calls;
    Call call = open_calls_[static_cast<std::size_t>(id)];
    while (call.instruction != nullptr && std::find(calls.begin(), calls.end(), call.instruction) == calls.end()) {
        calls.push_back(call.instruction);
        call = open_calls_[static_cast<std::size_t>(call.block)];
    }
    std::reverse(calls.begin(), calls.end());
    return calls;
}

}  // namespace woodgrain::compiler::ir
