#include "compiler/ir/stack_depth.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace woodgrain::compiler::ir {
namespace {

constexpr int return_address = 2;
// Sixty calls, and low enough for a growing loop to get there soon.
constexpr int deepest_counted = 120;

bool is_called(const Block& block, std::string_view name) {
    return std::find(block.names.begin(), block.names.end(), name) != block.names.end();
}

int after_pushing(int depth, int bytes) {
    return depth == unbounded_stack || depth + bytes > deepest_counted ? unbounded_stack : std::max(0, depth + bytes);
}

bool sets_stack_pointer(const Instruction& instruction) {
    return instruction.kind == Instruction::Kind::machine && instruction.mnemonic == isa::Mnemonic::txs;
}

}  // namespace

int bytes_pushed(const Instruction& instruction) {
    using enum isa::Mnemonic;
    if (instruction.kind != Instruction::Kind::machine) return 0;
    if (instruction.mnemonic == pha || instruction.mnemonic == php) return 1;
    return instruction.mnemonic == pla || instruction.mnemonic == plp ? -1 : 0;
}

bool empties_stack(const Block& block) { return std::ranges::any_of(block.code, sets_stack_pointer); }

StackDepths::Depth StackDepths::Depth::after(int pushed) const {
    return {std::clamp(least + pushed, 0, deepest_counted), after_pushing(most, pushed)};
}

StackDepths::StackDepths(const Program& program, Spills spills)
    : program_(program),
      spills_(std::move(spills)),
      uses_(program.blocks.size()),
      open_calls_(uses_.size()),
      is_pending_(uses_.size()) {
    for (const BlockId id : program.order) {
        if (is_called(program[id], "vblank_bB_code")) vblank_ = id;
    }
    // A return that keeps registers for assembly, among 16 banks, saves a third byte.
    const auto is_past_eighth = [](const Block& block) { return number_of(block.bank) > 8; };
    if (!program.assembly.empty() && std::ranges::any_of(program.blocks, is_past_eighth)) ++switch_bytes_;
    for (const BlockId id : program.order) {
        if (program[id].is_entry && id != vblank_) reach(id, {}, !is_called(program[id], "game"), {});
    }
    follow_pending();
    for (const BlockId id : program.order) {
        const bool is_root = program[id].is_entry || holds_assembly(program[id]);
        if (is_root && !(*this)[id].is_reached) reach(id, {}, true, {});
    }
    follow_pending();
}

int StackDepths::bytes_for_switch(BlockId from, BlockId to) const {
    return program_[from].bank != program_[to].bank ? switch_bytes_ : 0;
}

int StackDepths::bytes_for_call(BlockId caller, BlockId callee) const {
    // A kernel routine makes one call of its own at a time, and so does a trampoline that leads to assembly.
    const auto calls_on = [&](const Trampoline& trampoline) {
        const isa::Mnemonic last = trampoline.code.back().mnemonic;
        return is_called(program_[callee], trampoline.name) &&
               (last == isa::Mnemonic::jsr || last == isa::Mnemonic::jmp);
    };
    const Block::Home home = program_[callee].home;
    const bool makes_call = home == Block::Home::kernel ||
                            (home == Block::Home::assembly && std::ranges::any_of(program_.trampolines, calls_on));
    const int within = makes_call ? return_address : 0;
    return return_address + std::max(within, bytes_for_switch(caller, callee));
}

void StackDepths::reach(BlockId id, Depth depth, bool is_unknown, Call call) {
    const auto index = static_cast<std::size_t>(id);
    StackUse& use = uses_[index];
    const bool is_deeper = !use.is_reached || depth.most > use.on_entry;
    const bool is_shallower = !use.is_reached || depth.least < use.least_on_entry;
    if (!is_deeper && !is_shallower && (use.is_unknown || !is_unknown)) return;
    if (is_deeper) {
        use.on_entry = depth.most;
        open_calls_[index] = call;
    }
    if (is_shallower) use.least_on_entry = depth.least;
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
    Depth depth{use.least_on_entry, use.on_entry};
    bool is_unknown = use.is_unknown;
    const auto touch = [&](Depth deepest, const Instruction* call = nullptr) {
        if (deepest.most <= use.deepest) return;
        use.deepest = deepest.most;
        use.deepest_call = call;
    };
    touch(depth);
    for (const Instruction& instruction : block.code) {
        if (instruction.kind == Instruction::Kind::assembly)
            is_unknown = is_unknown || program_.assembly[instruction.assembly].unbalances_stack;
        depth = sets_stack_pointer(instruction) ? Depth{} : depth.after(bytes_pushed(instruction));
        touch(depth);
        if (instruction.kind != Instruction::Kind::call) continue;
        const auto spill = spills_.find(&instruction);
        const Depth before = depth.after(spill != spills_.end() ? -spill->second : 0);
        touch(before.after(bytes_for_call(id, instruction.callee)), &instruction);
        const Block& callee = program_[instruction.callee];
        const Depth inside = before.after(return_address);
        if (callee.home != Block::Home::kernel) {
            reach(instruction.callee, inside, is_unknown, {&instruction, id});
        } else if (is_called(callee, "drawscreen")) {
            if (inside.most > use.at_draw.value_or(0)) use.draw_call = &instruction;
            use.at_draw = std::max(use.at_draw.value_or(0), inside.most);
            if (vblank_) reach(*vblank_, inside.after(return_address), is_unknown, {&instruction, id});
        }
    }
    if (block.exit.kind == Exit::Kind::table) touch(depth.after(return_address));
    if (block.exit.kind == Exit::Kind::jump) touch(depth.after(bytes_for_switch(id, block.exit.next)));
    const bool has_popped = depth.most < use.on_entry && open_call.instruction != nullptr;
    const Call still_open = depth.most == 0 ? Call{}
                            : has_popped    ? open_calls_[static_cast<std::size_t>(open_call.block)]
                                            : open_call;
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
