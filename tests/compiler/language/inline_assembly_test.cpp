// What the compiler concludes from the text of the program's own assembly.
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::HasSubstr;
using testing::Not;

// The optimiser drops the first store.
auto rom_with(const std::string& assembly, const SiblingFiles& files = {}) {
    const auto result =
        compile_text(" asm\n" + assembly + "\nend\nmain\n a = 1 : a = 2\n drawscreen\n goto main\n", files);
    EXPECT_FALSE(result.rom.empty()) << assembly;
    return result.rom;
}

TEST(InlineAssembly, AClosedConditionLeavesTheOptimiserOn) {
    EXPECT_EQ(rom_with(" ifndef missing\n nop\n endif"), rom_with(" nop"));
}

TEST(InlineAssembly, AStrayEndOrACommentLeavesTheOptimiserOn) {
    EXPECT_EQ(rom_with(" nop\n endif"), rom_with(" nop"));
    EXPECT_EQ(rom_with("/*\n if only\n include \"self.asm\"\n*/\n nop", {{"self.asm", " include self.asm"}}),
              rom_with(" nop"));
}

TEST(InlineAssembly, AConditionAroundBasicWarnsThatTheOptimiserIsOff) {
    const std::string program = " asm\n ifndef wanted\nend\n a = 1\n asm\n else\nend\n a = 2\n asm\n endif\nend";
    expect_only({{program, "not-optimised 2:2:", "`ifndef` is still open"}});
    EXPECT_EQ(run_basic(program).get("a"), 1);
    EXPECT_EQ(run_basic(" const wanted = 1\n" + program).get("a"), 2);
}

TEST(InlineAssembly, AWordInAStringLinksNothing) {
    EXPECT_THAT(compile_text(" asm\n .byte \"pfscroll\"\nend\nmain drawscreen : goto main\n").assembly,
                Not(HasSubstr("\npfscroll")));
    EXPECT_THAT(compile_text(" asm\n .word pfscroll\nend\nmain drawscreen : goto main\n").assembly,
                HasSubstr("\npfscroll"));
}

TEST(InlineAssembly, Div16GivesQuotientAndRemainder) {
    for (const int divisor : {0, 1, 3, 10, 128, 201, 255}) {
        std::string program = " include div_mul16.asm\n";
        std::vector<int> expected;
        char variable = 'a';
        for (const int dividend : {0, 9, 200, 255}) {
            program += " asm\n lda #" + std::to_string(dividend) + "\n ldy #" + std::to_string(divisor) +
                       "\n jsr div16\n sta " + variable + "\n lda temp1\n sta " + variable + "+1\nend\n";
            variable += 2;
            expected.push_back(divisor == 0 ? 255 : dividend / divisor);
            expected.push_back(divisor == 0 ? dividend : dividend % divisor);
        }
        EXPECT_EQ(values_of(run_basic(program), "abcdefgh"), expected) << divisor;
    }
}

TEST(OwnOutput, NeverReplacesAKernelFile) {
    const std::string program = "main drawscreen : goto main\n";
    const auto first = compile_text(program);
    for (const char* name : {"startup.asm", "score_graphics.asm", "std_kernel.asm", "2600basicfooter.asm"}) {
        const auto second = compile_text(program, {{name, first.assembly}});
        EXPECT_EQ(second.rom, first.rom) << name;
        EXPECT_THAT(second.diagnostics, testing::IsEmpty()) << name;
    }
}

TEST(OwnOutput, IsNeverIncluded) {
    const std::string loop = "\nmain drawscreen : goto main\n";
    const SiblingFiles files{{"game.asm", compile_text(loop).assembly}};
    for (const char* start : {" include game.asm", " inline game.asm", " asm\n include game.asm\nend"})
        EXPECT_THAT(messages_of(start + loop, files), testing::ElementsAre(HasSubstr("own output"))) << start;
    EXPECT_THAT(messages_of(" asm\n if 0\n include game.asm\n endif\nend" + loop, files), testing::IsEmpty());
}

}  // namespace
}  // namespace woodgrain
