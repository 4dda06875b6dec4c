// Files beside a program that have the names of batari Basic's.
#include <gmock/gmock.h>

#include "tests/kernels/games.h"

namespace woodgrain::kernel_test {
namespace {

constexpr const char* least_startup = "start\n jmp game\n";

TEST(OwnFiles, AStandardKernelLiesWhereBatariBasicPutsIt) {
    const auto address = [](const std::string& size, SiblingFiles files) {
        files["std_kernel.asm"] = "kernel\n RETURN\n";
        return RunningProgram(program(" set romsize " + size), files).address_of("kernel");
    };
    EXPECT_EQ(address("4k", {}), 0xF034);
    EXPECT_EQ(address("4k", {{"startup.asm", least_startup}}), 0xF003);
    EXPECT_EQ(address("8k", {}), 0xF000);
    EXPECT_EQ(address("8k", {{"startup.asm", least_startup}}), 0xF000);
    EXPECT_EQ(address("8kSC", {}), 0xF100);
}

TEST(OwnFiles, AMultispriteKernelComesBeforeTheStartUpCode) {
    const RunningProgram game(multisprite_program(""),
                              {{"multisprite_kernel.asm", "drawscreen\n RETURN\n"}, {"startup.asm", least_startup}});
    EXPECT_EQ(game.address_of("drawscreen"), 0xF000);
}

TEST(OwnFiles, ARamMapNeedNotHaveEveryTemp) {
    const SiblingFiles files{
        {"multisprite.h", "temp1 = $80\ntemp7 = $81\nrand = $82\nscore = $83\na = $86\nb = $87\nstack1 = $F6\n"},
        {"multisprite_kernel.asm", "drawscreen\n VERTICAL_SYNC\n RETURN\n"},
        {"startup.asm", least_startup}};
    RunningProgram game(multisprite_program("", " a = a + 1 : b = (a + 1) ^ (a + 4)"), files);
    game.run_frames(3);
    EXPECT_GT(game.get("a"), 0);
    EXPECT_EQ(game.get("b"), (game.get("a") + 1) ^ (game.get("a") + 4));
}

TEST(OwnFiles, OneThatCannotBeReplacedGetsAWarningAndChangesNothing) {
    const std::string banked = program(" set romsize 8k");
    const std::string dpc = DpcSource{}.text();
    for (const auto& [text, name] : {std::pair{banked, "banksw.asm"},
                                     {banked, "2600basicheader.asm"},
                                     {dpc, "DPCplus_kernel.asm"},
                                     {dpc, "DPCplusbB.h"},
                                     {dpc, "startup.asm"}}) {
        const compiler::Result result = compile_text(text, {{name, " err\n"}});
        EXPECT_TRUE(result.succeeded && result.rom == compile_text(text).rom) << name;
        ASSERT_EQ(result.diagnostics.size(), 1U) << name;
        EXPECT_THAT(render(result.diagnostics[0]),
                    testing::AllOf(testing::StartsWith(name), testing::HasSubstr("[file-not-used]")));
    }
}

TEST(OwnFiles, AssemblyCanPlotThroughTheKernelsInnerRoutines) {
    const StandardGame game(
        program(" COLUPF = $0E\n asm\n lda #9\n ldy #0\n ldx #0\n jsr setuppointers\n jsr plotpoint\nend"));
    EXPECT_EQ(game.blocks(12), ".........X......................");
}

}  // namespace
}  // namespace woodgrain::kernel_test
