// A byte in a Superchip or in DPC+'s display RAM serves like any other.
#include <fmt/core.h>

#include "tests/compiler/language/memory.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

TEST(Superchip, EitherNameServesInEveryStatement) {
    for (const std::string port : {"w", "r"}) {
        std::string text =
            " set romsize 8kSC\n dim speed = @010.@011\n"
            " @000 = 5 : @000 = @000 + 1 : @000++ : a = @000\n"
            " @001 = 4 : @001{0} = 1 : if @001{2} then b = @001\n"
            " for @002 = 1 to 4 : c = c + @002 : next\n"
            " x = 2 : @003[x] = 8 : @003[x]-- : @003[x] = @003[x] * 2 : d = @003[x]\n"
            " speed = 1.5 : speed = speed + speed : speed = speed * 2 : e = speed\n"
            " @006 = $19 : dec @006 = @006 + 1 : score = score + @006 : f = score[2]";
        std::ranges::replace(text, '@', port[0]);
        EXPECT_THAT(results_of(text, "", "abcdef"), ElementsAre(7, 5, 10, 14, 6, 0x20)) << port;
    }
}

TEST(Superchip, OnlyTheWrongPortIsNamed) {
    const std::string loop = "\nmain drawscreen : goto main";
    EXPECT_THAT(messages_of(" set romsize 8kSC\n w000 = r000 + 1\n pfpixel 1 1 flip : pfclear" + loop), IsEmpty());
    EXPECT_THAT(messages_of(" set romsize 8kSC\n r000 = 1\n a = w000" + loop),
                ElementsAre(StartsWith("differs-from-bb 2:"), StartsWith("differs-from-bb 3:")));
}

// An index may reach every byte above its base, so none of those is given out.
const std::string no_console_ram = " a[z] = a : x = 0\n";

std::string in_cartridge(const std::string& kernel) {
    return kernel + no_console_ram +
           (kernel == every_cartridge_ram[0] ? " y = var0[z]\n"
                                             : " pfscorecolor = 0 : aux3 = 0 : aux4 = 0 : aux5 = 0 : aux6 = 0\n");
}

TEST(CartridgeRam, GivesWhatTheConsoleWould) {
    const std::string work =
        " var count, cells[6], flags[10] as bit, speed as 8.8 = 1.5, ready as bit\n"
        " for count = 0 to 5 : cells[count] = count * 3 : next\n"
        " for x = 0 to 5 : cells[x]++ : a = a + cells[x] : next\n"
        " count = 2 : cells[count]-- : count++ : b = cells[cells[0]] + cells[count] - cells[count - 1]\n"
        " x = 9 : flags[x] = 1 : ready = flags[9] : if ready && !flags[count] then c = 1\n"
        " speed = speed * 4 : speed = speed / 2 : speed = speed + 0.5 : speed = speed + speed : d = speed\n"
        " x = 5 : e = $19 : dec e = e + cells[x - 5] : dec e = e + cells[count - 2]\n"
        " drawscreen : if cells[x] > cells[count] then f = cells[x] / cells[1]";
    const std::vector<int> expected{51, 8, 1, 7, 0x24, 4};
    EXPECT_EQ(results_of(work, "", "abcdef"), expected);
    for (const std::string& kernel : every_cartridge_ram)
        EXPECT_EQ(results_of(in_cartridge(kernel) + work, "", "abcdef"), expected) << kernel;
}

TEST(CartridgeRam, AnArrayMayCrossAPageOfDisplayRam) {
    EXPECT_THAT(results_of(every_kernel[2] + " var cells[200]\n for x = 0 to 199 : cells[x] = x : next\n"
                                             " a = cells[199] : b = cells[90] : c = cells[91] : x = 150 : d = cells[x]",
                           "", "abcd"),
                ElementsAre(199, 90, 91, 150));
}

TEST(CartridgeRam, ShowsByName) {
    for (const std::string& kernel : every_cartridge_ram) {
        RunningProgram program =
            run_basic(in_cartridge(kernel) + " var count = 7\nagain drawscreen : a = count : goto again");
        EXPECT_GT(program.address_of("count"), 0xFF);
        EXPECT_EQ(program.get("count"), 7);
        program.set("count", 9);
        program.run_frames(2);
        EXPECT_EQ(program.get("a"), 9) << kernel;
    }
}

TEST(CartridgeRam, IsClearedByReboot) {
    for (const std::string& kernel : every_cartridge_ram) {
        RunningProgram program =
            run_basic(in_cartridge(kernel) +
                      " var cells[60], count = 2\n for x = 0 to 59 : a = a | cells[x] : cells[x] = 9 : next\n"
                      " b = count : count = 5\nagain drawscreen : if c then reboot\n goto again");
        program.run_frames(2);
        program.set("c", 1);
        program.run_frames(6);
        EXPECT_THAT(values_of(program, "abc"), ElementsAre(0, 2, 0)) << kernel;
    }
}

TEST(CartridgeRam, LeavesTheConsolesToWhatNeedsIt) {
    // The array's state would take so much of the console's that too little was left for the screen's values.
    const std::string crowd =
        " sheet dot\n X.......\nend\n animation fly of dot loop\n 0 move 1,0\nend\n actor bat[8] on player0-1\n"
        " screen card\n text score\n text score\n text score\n text score\n text score\nend\n"
        " for c = 0 to 6 : play bat[c] fly : next\n"
        " animate : drawscreen card : animate : a = bat[0].x : b = bat[6].x";
    EXPECT_THAT(results_of(every_kernel[2] + crowd, "", "ab"), ElementsAre(2, 2));
}

TEST(CartridgeRam, GetsTheVariablesThatAreNamedLeast) {
    std::string text = every_kernel[2];
    for (int number = 0; number < 50; ++number) text += fmt::format(" var rare{0}\n rare{0} = 1\n", number);
    const RunningProgram program =
        run_basic(text + " var busy as word\nagain busy = busy + busy + 1 : drawscreen : goto again");
    EXPECT_LE(program.address_of("busy"), 0xFF);
    EXPECT_GT(program.address_of("rare49"), 0xFF);
}

TEST(Pool, NeverGivesAByteThatIsReached) {
    for (const std::string reach :
         {" $ED = 5", " asm\n lda #5\n sta $ED\nend", " asm\nmine = a + 25\n lda #5\n sta mine\nend",
          " asm\n ldx #2\n lda #5\n sta x,x\nend", " b = 3 : w[b] = 5", " w[3] = 5"}) {
        EXPECT_THAT(
            results_of(" var count\n" + reach + "\n count = 9 : drawscreen : a = count : c = $E0[13]", "", "ac"),
            ElementsAre(9, 5))
            << reach;
    }
}

}  // namespace
}  // namespace woodgrain
