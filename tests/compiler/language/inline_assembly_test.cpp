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

}  // namespace
}  // namespace woodgrain
