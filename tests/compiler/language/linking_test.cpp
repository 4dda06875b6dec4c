#include "compiler/assembler/assembler.h"
#include "tests/compiler/language/basic.h"

namespace woodgrain {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::vector<std::string> banked_sizes{"8k", "8kSC", "16k", "16kSC", "32k", "32kSC", "64k", "64kSC"};
const std::string drawing_loop = "main\n drawscreen\n goto main\n";

std::string table_of(int size) {
    std::string text = " data filler\n";
    for (int i = 0; i < size; ++i) text += " " + std::to_string(i % 7) + "\n";
    return text + "end\n";
}

TEST(Banks, APlainReturnServesNearAndFarCallers) {
    for (const std::string& size : banked_sizes) {
        const auto program =
            run_basic(" set romsize " + size +
                          "\n gosub near : gosub far bank2 : b = twice(a) : pfpixel 1 1 on : if pfread(1,1) then c = 1",
                      "near a = a + 1 : return\n bank 2\nfar gosub near bank1 : a = a + 10 : return\n function twice\n "
                      "return temp1 * 2\nend");
        EXPECT_THAT(values_of(program, "abc"), ElementsAre(12, 24, 1)) << size;
    }
}

TEST(Banks, AFarRoutineMayJumpBackBeforeItReturns) {
    for (const std::string& size : banked_sizes) {
        const auto program = run_basic(" set romsize " + size + "\n gosub far bank2 : b = 1",
                                       "home a = a + 1 : return\n bank 2\nfar a = 5 : goto home bank1");
        EXPECT_THAT(values_of(program, "ab"), ElementsAre(6, 1)) << size;
    }
}

TEST(Banks, AReturnAfterPopFindsTheOuterCaller) {
    for (const std::string& size : banked_sizes) {
        const auto program = run_basic(" set romsize " + size + "\n gosub outer bank2 : b = 1",
                                       " bank 2\nouter gosub inner : a = 9 : return\ninner pop : a = 1 : return");
        EXPECT_THAT(values_of(program, "ab"), ElementsAre(1, 1)) << size;
    }
}

TEST(Banks, StartFromAnyBankWithAnyRam) {
    for (const std::string& size : banked_sizes) {
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            RunningProgram program(" set romsize " + size + "\n a = a + 7 : COLUPF = $44\n" + drawing_loop, {}, seed);
            program.run_frames(3);
            EXPECT_EQ(program.get("a"), 7) << size << " " << seed;
            EXPECT_EQ(program.box_of(0x44), std::nullopt) << size << " " << seed;
        }
    }
}

TEST(Banks, RebootKeepsSuperchipRam) {
    EXPECT_EQ(run_basic(" set romsize 8kSC\n w000 = r000 + 1\n if r000 < 3 then reboot\n a = r000").get("a"), 3);
}

TEST(Banks, VblankMayStandInAnyBank) {
    EXPECT_EQ(run_basic(" set romsize 16k", " vblank\n a = 4 : return").get("a"), 4);
}

TEST(FreeSpace, IsExactlyWhatATableCanTake) {
    for (const std::string settings :
         {" set romsize 2k\n", " set romsize 4k\n", " set romsize 16kSC\n", " set kernel multisprite\n"}) {
        const std::string game = settings + " player0:\n %1\n %11\nend\n" + drawing_loop;
        // With no `bank` line, the table would go wherever there is room.
        const std::string rest = settings.find("16k") != std::string::npos ? " bank 2\n" : "";
        const int free = compile_text(game + rest).free_space.at(0).bytes;
        const compiler::Result full = compile_text(game + table_of(free) + rest);
        ASSERT_TRUE(full.succeeded) << settings;
        EXPECT_EQ(full.free_space[0].bytes, 0) << settings;
        EXPECT_THAT(first_error(game + table_of(free + 1) + rest), HasSubstr("too full by 1 byte;")) << settings;
    }
}

TEST(Library, HoldsOnlyWhatTheProgramUses) {
    EXPECT_THAT(compile_text(drawing_loop).symbol_file, Not(HasSubstr("pfvline")));
    EXPECT_THAT(compile_text(" pfvline a b c on\n" + drawing_loop).symbol_file, HasSubstr("pfvline"));
}

TEST(Outputs, TheAssemblyMakesTheSameRomWhateverTheCommentsHold) {
    const compiler::Result result =
        compile_text(" rem /* \"odd\" {1} \t " + std::string(500, '=') + "\n a = 1 ; */\n" + drawing_loop);
    EXPECT_EQ(assembler::assemble(SourceFile("game.asm", result.assembly), {}).output, result.rom);
    const SourceFile text("game.asm", result.assembly);
    for (int line = 1; line <= text.line_count(); ++line) EXPECT_LE(text.line_text(line).size(), 200U);
}

TEST(Outputs, SymbolsHoldLabelsAndUnusedVariables) {
    const std::string symbols = compile_text(" dim spare = z\n" + drawing_loop + "never return\n").symbol_file;
    for (const char* name : {"\nspare ", "\nrand ", "\ngame ", "\n.main ", "\n.never "})
        EXPECT_THAT(symbols, HasSubstr(name));
}

TEST(Outputs, TheReportCountsTablesVariablesAndStack) {
    const std::string source =
        " dim speed = b\n speed = tab[a]\nmain gosub draw : gosub draw : goto main\ndraw a = a + 1 : drawscreen : b = "
        "0 : return\n data tab\n 1,2,3\nend\n";
    const std::string report =
        compiler::compile("game.bas", {.read_file =
                                           [&](const std::string& path) {
                                               return path == "game.bas" ? std::optional(source) : std::nullopt;
                                           },
                                       .wants_report = true})
            .report;
    EXPECT_THAT(report, HasSubstr("3    tab (line 5)"));
    EXPECT_THAT(report, HasSubstr("b  speed"));
    EXPECT_THAT(report, HasSubstr("Variables free: c d"));
    EXPECT_THAT(report, HasSubstr("4 of 6 at drawscreen"));
}

TEST(LinkErrors, AreOnTheLineThatCausedThem) {
    expect_only({{" a = 1\n const overscan_time = 300", "2:", "the kernel cannot work with this"},
                 {" set kernel multisprite\n const overscan_time = 300", "2:", "the kernel cannot work with this"},
                 {" asm\noverscan_time = 300\nend", "2:", "the kernel cannot work with this"},
                 {" a = 1\n asm\nwg_sync_line\nend", "3:", "has this name"}});
}

TEST(SiblingFiles, ReplaceTheDigitsAtTheirOwnOrigin) {
    const compiler::Result result =
        compile_text(drawing_loop, {{"score_graphics.asm", " org $FF9C\nscoretable\n ds 80, $AA\n"}});
    ASSERT_TRUE(result.succeeded);
    EXPECT_EQ(result.rom[0xF9C], 0xAA);
}

}  // namespace
}  // namespace woodgrain
