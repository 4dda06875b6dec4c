// How much of the stack each block may use, on the deepest path that leads to it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "compiler/ir/program.h"

namespace woodgrain::compiler::ir {

constexpr int stack_bytes = 10;         // $F6 to $FF; variables lie below
constexpr int stack_bytes_at_draw = 6;  // drawscreen borrows the other four
constexpr int unbounded_stack = 0x80;   // stands for recursion, and for a gosub that is left by goto in a loop

struct StackUse {
    bool is_reached = false;
    bool is_unknown = false;  // assembly may call or push on the way here, so the figures are only the least
    int on_entry = 0;
    int least_on_entry = 0;
    int deepest = 0;  // with the return addresses of its calls, and what kernel routines and bank switches push
    std::optional<int> at_draw;                 // the most at a drawscreen in the block, its return address included
    const Instruction* deepest_call = nullptr;  // null if something other than a call goes deepest
    const Instruction* draw_call = nullptr;
};

// By call: how many bytes are taken off the stack until it has returned.
using Spills = std::map<const Instruction*, int>;

// Less than 0 for a pull.
int bytes_pushed(const Instruction& instruction);
bool empties_stack(const Block& block);

class StackDepths {
public:
    explicit StackDepths(const Program& program, Spills spills = {});

    const StackUse& operator[](BlockId id) const { return uses_[static_cast<std::size_t>(id)]; }
    // The calls that are open when the block is entered at its deepest, outermost first. Recursion shows once.
    std::vector<const Instruction*> calls_to(BlockId id) const;
    // Its return address, and the most that a kernel routine or a bank switch adds to that.
    int bytes_for_call(BlockId caller, BlockId callee) const;

private:
    struct Call {
        const Instruction* instruction = nullptr;  // null at the top level
        BlockId block{};
    };

    struct Depth {
        int least = 0;
        int most = 0;

        Depth after(int pushed) const;
    };

    int bytes_for_switch(BlockId from, BlockId to) const;
    void reach(BlockId id, Depth depth, bool is_unknown, Call call);
    void follow(BlockId id);
    void follow_pending();

    const Program& program_;
    Spills spills_;
    int switch_bytes_ = 2;
    std::vector<StackUse> uses_;
    std::vector<Call> open_calls_;
    std::vector<BlockId> pending_;
    std::vector<bool> is_pending_;
    std::optional<BlockId> vblank_;
};

}  // namespace woodgrain::compiler::ir
