// The DPC+ kernel's statements, its ROM and its mistakes.
#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "tests/kernels/games.h"

namespace woodgrain::kernel_test {
namespace {

using testing::HasSubstr;

using Blocks = std::array<std::array<bool, 32>, 256>;

// Does what statement number `choice` of the test below should do.
void apply(Blocks& blocks, int choice, int x, int y, int end) {
    for (int column = x; choice == 1 && column <= std::min(end, 31); ++column) blocks[y][column] = true;
    for (int row = y; choice == 2 && row <= end; ++row) blocks[row][x] = !blocks[row][x];
    if (choice == 3) blocks[y][x] = false;
    if (choice == 4) std::rotate(blocks.begin(), blocks.begin() + end, blocks.end());
}

TEST(DpcPlotting, AgreesWithAModel) {
    DpcGame game({.setup = even_block("pfcolors", "$0E") +
                           " DF0FRACINC = 128 : DF1FRACINC = 128 : DF2FRACINC = 128 : DF3FRACINC = 128\n",
                  .each_frame = " if c = 1 then pfhline x y e on\n if c = 2 then pfvline x y e flip\n"
                                " if c = 3 then pfpixel x y off\n if c = 4 then pfscroll e\n"
                                " c = 0 : r = 0 : if pfread(x, y) then r = 1\n"});
    Blocks blocks{};
    Dice dice(3);
    for (int step = 0; step < 120; ++step) {
        const int choice = 1 + dice.below(4);
        const int x = dice.below(32);
        const int y = dice.below(256);
        const int end = dice.below(choice == 1 ? 40 : 256);
        for (const auto& [name, value] : {std::pair{"c", choice}, {"x", x}, {"y", y}, {"e", end}})
            game.set(name, value);
        apply(blocks, choice, x, y, end);
        game.run(2);
        ASSERT_EQ(game["r"] == 1, blocks[y][x]) << "step " << step;
        for (int block = 0; block < 32 * 88; ++block) {
            ASSERT_EQ(game.colour(16 + block % 32 * 4, block / 32 * 2) != 0, blocks[block / 32][block % 32])
                << "step " << step;
        }
    }
}

TEST(DpcPlotting, ClearsToAValueAndIgnoresBlocksPastTheEdge) {
    DpcGame game({.setup = even_block("pfcolors", "$0E") +
                           " pfclear 255 : x = 32 : pfpixel x 0 flip : if pfread(x, 0) then a = 1\n"});
    EXPECT_EQ(game.run().count(0x0E), 128 * DpcGame::lines);
    EXPECT_EQ(game["a"], 0);
}

TEST(DpcPlotting, TakesAnArgumentThatItselfPlots) {
    DpcGame game({.setup = " y = 7\n pfpixel column(4) y on\n if pfread(5, 7) then a = 1\n",
                  .later_banks = " function column\n pfpixel 0 0 on\n return temp1 + 1\nend\n"});
    EXPECT_EQ(game.run()["a"], 1);
}

TEST(DpcCollision, ComparesShapesNotBoxes) {
    DpcGame game({.setup = even_block("player2", "%10000000", 2) + even_block("player7", "%00000001", 2) +
                           " player2x = 50 : player2y = 50\n",
                  .each_frame = " a = 0 : b = 0\n if collision(player2, player7) then a = 1\n"
                                " if !collision(player7, player2) then b = 1\n"});
    for (int x = 40; x <= 60; ++x) {
        for (int y = 47; y <= 53; ++y) {
            game.set("player7x", x);
            game.set("player7y", y);
            game.run();
            ASSERT_EQ(game["a"], x == 43 && std::abs(y - 50) <= 1 ? 1 : 0) << x << "," << y;
            ASSERT_EQ(game["b"], 1 - game["a"]);
        }
    }
}

TEST(DpcCollision, OptionLeavesTheLineInTemp4) {
    for (const std::string pair : {"player1,playfield", "ball,player1"}) {
        DpcGame game({.bank_1 = " set kernel_options collision(" + pair + ")\n",
                      .setup = box(1, 4, 0x44) + " pfclear 255 : player1x = 40 : ballx = 44 : ballheight = 200\n",
                      .each_frame = " a = temp4\n"});
        for (int y = 4; y < 170; ++y) {
            game.set("player1y", y);
            ASSERT_NEAR(game.run(2)["a"], y, 3) << pair;
        }
    }
}

TEST(DpcStack, PullsInTheReverseOrder) {
    DpcGame game(
        {.setup = " a = 1 : b = 2 : c = 3 : d = 4\n push a-d : push a b : push c-d\n pull e-f : pull g h : pull i-l\n"
                  " stack 256 : push d : s = 255 : stack s : pull m\n"});
    game.run();
    std::vector<int> pulled;
    for (char name = 'e'; name <= 'm'; ++name) pulled.push_back(game[std::string(1, name)]);
    EXPECT_THAT(pulled, testing::ElementsAre(3, 4, 1, 2, 1, 2, 3, 4, 4));
}

TEST(DpcPointers, ReachATableInAnyBankFromAssembly) {
    for (int bank = 3; bank <= 6; ++bank) {
        DpcGame game({.setup = box(2, 1, 0x44) +
                               " player2y = 9\n asm\n"
                               " lda #<(playerpointers + 2)\n sta DF0LOW\n"
                               " lda #(>(playerpointers + 2)) & $0F\n sta DF0HI\n lda #<dots\n sta DF0WRITE\n"
                               " lda #((>dots) & $0F) | (((>dots) / 2) & $70)\n sta DF0WRITE\nend\n",
                      .later_banks = fmt::format(" bank {}\n data dots\n %10101000\nend\n", bank)});
        EXPECT_EQ(game.run(2).count(0x44), 3) << "bank " << bank;
    }
}

TEST(DpcReboot, KeepsDisplayRamButStopsTheFetchers) {
    DpcGame game({.each_frame = " if a = 1 then a = 0 : pfvline 0 0 0 on : DF0FRACINC = 128\n" +
                                even_block("pfcolors", "$0E") + " if a = 2 then drawscreen : reboot\n"});
    game.set("a", 1);
    EXPECT_EQ(game.run(2).count(0x0E), 4 * 2);
    game.set("a", 2);
    EXPECT_EQ(game.run(4).count(0x0E), 4 * DpcGame::lines);
}

TEST(DpcSound, PlaysANamedWaveform) {
    DpcGame game({.setup = " WAVEFORM0 = #SQUARE_WAVE_VOL4 : NOTE0 = #A4\n", .each_frame = " a = AMPLITUDE\n"});
    std::set<int> samples;
    for (int frame = 0; frame < 20; ++frame) samples.insert(game.run()["a"]);
    EXPECT_THAT(samples, testing::ElementsAre(0, 4));
}

compiler::Result build_with_driver(std::optional<std::string> driver) {
    const auto read = [](const std::string& path) {
        return path == "game.bas" ? std::optional(DpcSource{}.text()) : std::nullopt;
    };
    return compiler::compile("game.bas", {.read_file = read, .dpc_driver = std::move(driver)});
}

TEST(DpcRom, EndsWithThePianosFrequencies) {
    const compiler::Result result = compile_text(DpcSource{.setup = " NOTE0 = 1\n"}.text());
    ASSERT_EQ(result.rom.size(), 0x8000U);
    for (int key = 0; key < 256; ++key) {
        std::int64_t entry = 0;
        for (int byte = 3; byte >= 0; --byte) entry = entry << 8 | result.rom[0x7C00 + 4 * key + byte];
        const double hertz = key >= 1 && key <= 88 ? 440 * std::pow(2, (key - 49) / 12.0) : 0;
        EXPECT_EQ(entry, std::llround(std::pow(2, 32) * hertz / 20000)) << "key " << key;
    }
}

TEST(DpcRom, StartsWithTheDriverThatItIsGiven) {
    std::string driver(3072, '\x5A');
    driver.replace(40, 4, "DPC+").replace(90, 4, "DPC+");
    const compiler::Result plain = build_with_driver({});
    const compiler::Result real = build_with_driver(driver);
    ASSERT_TRUE(real.succeeded);
    EXPECT_TRUE(std::equal(driver.begin(), driver.end(), real.rom.begin()));
    EXPECT_TRUE(std::equal(plain.rom.begin() + 3072, plain.rom.end(), real.rom.begin() + 3072));
    EXPECT_EQ(emu::Console(plain.rom).cartridge_name(), "DPC+");
    EXPECT_NE(plain.remarks, real.remarks);
}

TEST(DpcRom, RefusesADriverOfTheWrongSize) {
    const compiler::Result result = build_with_driver("DPC+ DPC+");
    ASSERT_FALSE(result.succeeded);
    EXPECT_THAT(result.diagnostics.at(0).message, HasSubstr("3072"));
}

TEST(DpcRom, HoldsTheProgramsTablesInTheGraphicsBank) {
    DpcGame game({.setup = box(0, 2, 0x44) +
                           " asm\n lda #<shape\n sta player0pointerlo\n"
                           " lda #((>shape) & $0F) | (((>shape) / 2) & $70)\n sta player0pointerhi\nend\n",
                  .later_banks = " bank 6\n temp1 = temp1\n bank 7\n temp1 = temp1\n asm\n align 256\nend\n"
                                 " data shape\n $C0, $80\nend\n"});
    EXPECT_EQ(game.run(3).count(0x44), 3);
    EXPECT_EQ(game.address_of("shape") & 0xF000, 0xD000);
    EXPECT_THAT(game.built.diagnostics, testing::IsEmpty());
}

TEST(DpcMistakes, CodeInTheGraphicsBankIsRefused) {
    for (const std::string code : {"far\n", " a = 1\n", " drawscreen\n"})
        EXPECT_THAT(first_error(DpcSource{.later_banks = " bank 7\n" + code}.text()), HasSubstr("can't run in bank 7"));
    EXPECT_THAT(
        first_error(DpcSource{.setup = " gosub far bank7\n", .later_banks = " bank 7\n asm\n.far rts\nend\n"}.text()),
        HasSubstr("no label `far`"));
    EXPECT_THAT(first_error(DpcSource{.later_banks = " bank 8\n"}.text()), HasSubstr("no bank 8"));
}

TEST(DpcMistakes, AShapeWithoutColoursIsAWarning) {
    const DpcGame game({.setup = even_block("player4", "$FF") + box(5, 1, 0x44)});
    ASSERT_EQ(game.built.diagnostics.size(), 1U);
    EXPECT_THAT(game.built.diagnostics[0].message, HasSubstr("player4 has no colours"));
}

TEST(DpcMistakes, ABareLabelWithABankJumpsAndSaysThatBatariBasicDoesNot) {
    DpcGame game({.setup = " if a = 0 then main bank2\n b = 1\n"});
    EXPECT_EQ(game.run()["b"], 0);
    EXPECT_EQ(game.built.diagnostics.at(0).warning_name, "differs-from-bb");
}

TEST(DpcMistakes, AreErrorsThatSayWhatIsWrong) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {" pfscroll up\n", "number of rows"},
        {" pfscroll 1 4\n", "first and last table"},
        {" pfscroll 1 0 7\n", "no table 7"},
        {" push d-a\n", "lowest first"},
        {" stack 257\n", "0 to 256"},
        {even_block("player1", "0", 256), "at most 255"},
        {even_block("pfcolors", "0", 257), "at most 256"},
        {even_block("playfield", std::string(32, '.'), 257), "at most 256"},
        {even_block("scorecolors", "0", 9), "at most 8"},
        {even_block("pfheights", "8"), "pfheights"},
        {" const dpcspritemax = 10\n", "dpcspritemax"},
    };
    for (const auto& [text, wanted] : mistakes) {
        EXPECT_THAT(first_error(DpcSource{.setup = text}.text()), HasSubstr(wanted));
    }
}

}  // namespace
}  // namespace woodgrain::kernel_test
