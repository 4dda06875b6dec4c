#include "compiler/ir/stack_depth.h"

#include <gtest/gtest.h>

namespace woodgrain::compiler::ir {
namespace {

class StackDepth : public testing::Test {
protected:
    BlockId add(Block block = {}) { return program.order.emplace_back(program.add(std::move(block))); }
    void call(BlockId from, BlockId to) {
        program[from].code.push_back({.kind = Instruction::Kind::call, .callee = to});
    }
    void jump(BlockId from, BlockId to) { program[from].exit = {.kind = Exit::Kind::jump, .next = to}; }

    Program program;
    BlockId game = add({.names = {"game"}, .is_entry = true});
};

TEST_F(StackDepth, CountsTheDeepestChainOfCalls) {
    const BlockId outer = add();
    const BlockId inner = add();
    call(game, inner);
    call(game, outer);
    call(outer, inner);
    call(inner, program.add({.home = Block::Home::kernel, .names = {"drawscreen"}}));
    const StackDepths depths(program);
    EXPECT_EQ(depths[inner].on_entry, 4);
    EXPECT_EQ(depths[inner].at_draw, 6);
    EXPECT_EQ(depths.calls_to(inner),
              (std::vector<const Instruction*>{&program[game].code[1], program[outer].code.data()}));
}

TEST_F(StackDepth, AGosubLeftByGotoGrowsWithoutEndUnlessItPops) {
    const BlockId loop = add();
    const BlockId routine = add();
    jump(game, loop);
    call(loop, routine);
    jump(routine, loop);
    EXPECT_EQ(StackDepths(program)[loop].on_entry, unbounded_stack);
    program[routine].code.assign(2, {.mnemonic = isa::Mnemonic::pla, .drops_return = true});
    EXPECT_EQ(StackDepths(program)[loop].on_entry, 0);
}

TEST_F(StackDepth, CountsTheCallThatATrampolineMakes) {
    program.trampolines.push_back({.name = "far", .code = {{.mnemonic = isa::Mnemonic::jsr}}});
    call(game, program.add({.home = Block::Home::assembly, .names = {"far"}}));
    EXPECT_EQ(StackDepths(program)[game].deepest, 4);
}

TEST_F(StackDepth, IsUnknownWhereAssemblyMayCall) {
    const BlockId entry = add({.is_entry = true});
    const StackDepths depths(program);
    EXPECT_TRUE(depths[entry].is_unknown);
    EXPECT_FALSE(depths[game].is_unknown);
}

}  // namespace
}  // namespace woodgrain::compiler::ir
