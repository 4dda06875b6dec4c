#include "compiler/ir/verify.h"

#include <gmock/gmock.h>

namespace woodgrain::compiler::ir {
namespace {

// A loop, and a block that it branches out to.
class Verify : public testing::Test {
protected:
    Verify() {
        program.order = {loop, out};
        program[loop].is_entry = true;
        program[loop].code = {{.mnemonic = isa::Mnemonic::lda, .argument = immediate(1)}};
        program[loop].exit = {.kind = Exit::Kind::branch, .next = out, .taken = loop};
        program[out].exit.kind = Exit::Kind::restart;
    }

    std::string fault() const { return verify(program).value_or("none"); }

    Program program;
    BlockId loop = program.add({});
    BlockId out = program.add({});
};

TEST_F(Verify, AcceptsASoundProgram) { EXPECT_EQ(fault(), "none"); }

TEST_F(Verify, FindsALostBlock) {
    program.order.pop_back();
    EXPECT_EQ(fault(), "b0: its target is not in the order");
}

TEST_F(Verify, FindsABlockThatIsPlacedTwice) {
    program.order.push_back(out);
    EXPECT_EQ(fault(), "b1: it is in the order twice");
}

TEST_F(Verify, FindsACallOfNothing) {
    program[out].code = {{.kind = Instruction::Kind::call, .callee = BlockId{9}}};
    EXPECT_EQ(fault(), "b1: its target does not exist");
}

TEST_F(Verify, FindsABranchToAnotherBank) {
    program[out].bank = Bank{2};
    EXPECT_EQ(fault(), "b0: only a jump may leave the bank");
}

TEST_F(Verify, FindsAMissingExit) {
    program[out].exit = {};
    EXPECT_EQ(fault(), "b1: it is reached, but has no exit");
}

TEST_F(Verify, FindsInstructionsThatABlockCannotHold) {
    program[loop].code[0].mnemonic = isa::Mnemonic::sta;
    EXPECT_EQ(fault(), "b0: an instruction lacks its addressing mode");
    program[loop].code[0] = {.mnemonic = isa::Mnemonic::rts};
    EXPECT_EQ(fault(), "b0: control leaves it before its exit");
}

}  // namespace
}  // namespace woodgrain::compiler::ir
