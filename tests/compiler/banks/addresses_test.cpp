// Assembly that chooses its own addresses, and bytes that would tell an emulator the wrong board.
#include "emu/cart/detect_cartridge.h"
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;

TEST(Org, LeavesAGapForTheKernel) {
    const auto program = run_basic(" a = levels[1]", " asm\n org $FFE0\nlevels .byte 4, 9\nend");
    EXPECT_EQ(program.address_of("levels"), 0xFFE0);
    EXPECT_EQ(program.get("a"), 9);
    EXPECT_GT(program.built.free_space[0].bytes, 3000);
}

TEST(Org, BasicRunsOnAcrossIt) {
    const auto program = run_basic(" a = 1\n asm\n org $F400\nhere inc a\n org *+2\n inc a\nend\n b = a");
    EXPECT_EQ(program.address_of("here"), 0xF400);
    EXPECT_EQ(program.get("b"), 3);
}

TEST(Org, TakesEitherOfABanksAddresses) {
    for (const std::string lines : {" org $1800\n rorg $D800\n", " org $D800\n"}) {
        const auto program = run_basic(" set romsize 8k\n a = levels[1]", " inline levels.asm",
                                       {{"levels.asm", lines + "levels .byte 4, 9\n"}});
        EXPECT_EQ(program.address_of("levels"), 0xD800);
        EXPECT_EQ(program.get("a"), 9);
    }
}

TEST(Org, CannotGoBack) {
    EXPECT_THAT(messages_of(" a = 1 : b = 2\n asm\n org $F001\n nop\nend\nmain drawscreen : goto main\n"),
                ElementsAre(testing::StartsWith("3:")));
}

TEST(Seg, GivesBasicItsNamesAndLeadsBackToTheRom) {
    const std::string names = " seg.u names\n org $D4\nfuel ds 1\nammo ds 2\n";
    for (const std::string ending : {" seg\n", " seg code\n", ""}) {
        const auto program = run_basic(" include names.asm\n fuel = 4 : ammo = 6", "", {{"names.asm", names + ending}});
        EXPECT_THAT(values_of(program, "ab"), ElementsAre(4, 6)) << ending;
        const auto inlined =
            run_basic(" asm\n" + names + ending + "end\n asm\n seg names\nlast ds 1\nend\n ammo = 6 : last = 8");
        EXPECT_THAT(values_of(inlined, "bd"), ElementsAre(6, 8)) << ending;
    }
}

TEST(BoardMarks, TwoTablesThatSpellOneAreParted) {
    const auto program = run_basic(" set romsize 16k\n i = SWCHB & 1 : a = first[i] : b = second[i]",
                                   " data first\n $AD, $E5\nend\n data second\n $FF, 3\nend");
    EXPECT_EQ(emu::detect_cartridge(program.built.rom), "F6");
    EXPECT_THAT(values_of(program, "ab"), ElementsAre(0xE5, 3));
}

TEST(BoardMarks, AnAddressThatSpellsOneIsMoved) {
    // `lda far` is $AD $E0 $5F, which means E0 in an 8K ROM, only while `near` is at the bank's start.
    const auto program = run_basic(" set romsize 8k", " bank 2\n asm\nnear lda near-$F000+$5FE0\nend");
    EXPECT_EQ(emu::detect_cartridge(program.built.rom), "F8");
}

TEST(BoardMarks, OneWithinATableIsAnErrorThatNamesTheBoard) {
    expect_only({{" set romsize 16k\n a = bytes[b]\n data bytes\n $AD, $E5, $FF\nend", "3:", "for the E7 board"},
                 {" set romsize 8k\n a = bytes[b]\n data bytes\n $85, $3F, 0, $85, $3F\nend", "3:", "for the 3F board"},
                 {" a = words[b]\n data words\n \"MDMC\"\nend", "2:", "for the MDM board"}});
}

}  // namespace
}  // namespace woodgrain
