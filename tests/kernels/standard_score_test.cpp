// What the standard kernel shows below the play area: the score, its fonts and bars, and minikernels.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "tests/kernels/games.h"

namespace woodgrain::kernel_test {
namespace {

using Glyph = std::vector<int>;

constexpr const char* name_score_bytes = "\n dim middle = score + 1\n dim lowest = score + 2\n";

// Top row first.
Glyph glyph_at(const StandardGame& game, int left, int top) {
    Glyph rows;
    for (int row = top; row < top + 8; ++row) rows.push_back(game.bits(left, row));
    return rows;
}

Glyph digit_in_cell(const StandardGame& game, int cell, int top = 191) { return glyph_at(game, 60 + 8 * cell, top); }

// Each digit from 0 to 15, shown in every cell.
std::vector<Glyph> digits_of(const std::string& settings) {
    StandardGame game(program(settings + name_score_bytes + " scorecolor = $0E"));
    std::vector<Glyph> digits;
    for (int digit = 0; digit < 16; ++digit) {
        for (const char* byte : {"score", "middle", "lowest"}) game.set(byte, digit * 0x11);
        game.run_frames(2);
        digits.push_back(digit_in_cell(game, 1));
        for (int cell = 0; cell < 6; ++cell) EXPECT_EQ(digit_in_cell(game, cell), digits.back()) << digit;
    }
    return digits;
}

TEST(StandardScore, ShowsItsDigitsInOrder) {
    const std::vector<Glyph> digits = digits_of("");
    EXPECT_EQ(digits[1], Glyph({0x08, 0x18, 0x38, 0x18, 0x18, 0x18, 0x18, 0x7E}));
    EXPECT_EQ(digits[10], Glyph(8, 0x00));
    EXPECT_EQ(digits[15], Glyph(8, 0xFF));
    const StandardGame game(program(" score = 123456 : scorecolor = $0E"));
    for (int cell = 0; cell < 6; ++cell)
        EXPECT_EQ(digit_in_cell(game, cell), digits[static_cast<std::size_t>(cell) + 1]);
}

TEST(StandardScore, EveryFontHasDigitsOfItsOwn) {
    std::set<Glyph> seen;
    for (const char* font :
         {".21stcentury", "alarmclock", "handwritten", "interrupted", "retroputer", "whimsey", "tiny", "hex"}) {
        const std::vector<Glyph> digits = digits_of(fmt::format(" const font = {}", font));
        seen.insert(digits.begin(), digits.begin() + (std::string(font) == "hex" ? 16 : 10));
    }
    EXPECT_EQ(seen.size(), 7 * 10 + 16);
}

TEST(StandardScore, TakesNoRoomWhenSwitchedOff) {
    const auto free_bytes = [](const std::string& setup) {
        return compile_text(program(setup)).free_space.at(0).bytes;
    };
    EXPECT_GT(free_bytes(" const noscore = 1") - free_bytes(" score = 1"), 200);
}

TEST(StandardScore, FadesDownwards) {
    const StandardGame game(program(" const scorefade = 1\n scorecolor = $1F"));
    EXPECT_EQ(game.colour_at(62, 191), 0x1E);
    EXPECT_EQ(game.colour_at(62, 198), 0x18);
}

TEST(StandardScore, HasABarOnEachSide) {
    const StandardGame game(
        program(" const pfscore = 1\n pfscorecolor = $44 : pfscore1 = %11010000 : pfscore2 = %00000101"));
    EXPECT_EQ(game.bits(16, 191, 4), 0);
    EXPECT_EQ(game.bits(16, 192, 4), 0b11010000);
    EXPECT_EQ(game.bits(112, 191, 4), 0b10100000);
    EXPECT_EQ(game.bits(112, 199, 4), 0);
}

TEST(StandardScore, CanShowTheCyclesLeft) {
    const auto shown = [](const StandardGame& game) {
        return std::stoi(fmt::format("{:x}{:02x}", game.get("middle"), game.get("lowest")));
    };
    const std::string debugging = std::string(" set debug cyclescore") + name_score_bytes;
    const StandardGame idle(program(debugging));
    EXPECT_NEAR(shown(idle), 2650, 100);
    EXPECT_EQ(shown(idle) % 64, 0);
    EXPECT_EQ(idle.get("scorecolor"), 0x0E);

    const StandardGame late(program(debugging, " asm\n repeat 45\n sta WSYNC\n repend\nend"));
    EXPECT_NEAR(shown(late), 45 * 76 - 2700, 130);
    EXPECT_EQ(late.get("scorecolor"), 0x40);
}

TEST(StandardScore, CanKeepTheFewestCyclesLeft) {
    StandardGame game(
        program(" set debug cyclescore\n dim mincycles = m", " if a then for b = 1 to 100 : c = SWCHA : next"));
    game.set("m", 255);
    game.run_frames(1);
    const int idle = game.get("m");
    game.set("a", 1);
    game.run_frames(1);
    game.set("a", 0);
    game.run_frames(2);
    EXPECT_LT(game.get("m"), idle - 10);
}

struct LivesLayout {
    std::string settings;
    int top = 190;
    int left = 0;
    int spacing = 8;
};

TEST(StandardLives, ShowAnIconForEachUpToSix) {
    const std::vector<int> icon{0x81, 0x42, 0x24, 0x18, 0x3C, 0x7E, 0xFF, 0xA5};
    const std::string compact = " const lives_compact = 1\n";
    const std::string centred = " const lives_centered = 1\n";
    const std::string icons = " include 6lives.asm\n";
    for (const LivesLayout& layout :
         {LivesLayout{.settings = icons, .left = 3, .spacing = 16}, LivesLayout{.settings = icons + compact, .left = 1},
          LivesLayout{.settings = icons + centred, .left = 39, .spacing = 16},
          LivesLayout{.settings = icons + centred + compact, .left = 55},
          LivesLayout{.settings = " include 6lives_statusbar.asm\n", .top = 191}}) {
        StandardGame game(program(layout.settings + block("lives", icon) + " lifecolor = $0E : scorecolor = $0E"));
        for (int count = 0; count < 8; ++count) {
            game.set("lives", count * 32 + game.get("lives") % 32);
            game.run_frames(1);
            for (int place = 0; place < 7; ++place) {
                const Glyph expected = place < std::min(count, 6) ? Glyph(icon.rbegin(), icon.rend()) : Glyph(8, 0);
                EXPECT_EQ(glyph_at(game, layout.left + place * layout.spacing, layout.top), expected)
                    << layout.settings << count;
            }
        }
        EXPECT_EQ(digit_in_cell(game, 0, layout.top + 10).front(), 0x3C);
        EXPECT_EQ(game.console.scanlines(), 262);
    }
}

TEST(StandardLives, TheStatusBarHasABlockForEveryEight) {
    StandardGame game(program(" include 6lives_statusbar.asm\n dim statusbarcolor = s\n s = $C6"));
    for (int length = 0; length < 256; length += 7) {
        game.set("statusbarlength", length);
        game.run_frames(1);
        for (int pixel = 0; pixel < emu::frame_width; ++pixel) {
            ASSERT_EQ(game.colour_at(pixel, 194), pixel >= 48 && pixel < 48 + length / 8 * 4 ? 0xC6 : 0)
                << length << " at " << pixel;
        }
    }
}

TEST(StandardMinikernel, PushesTheScoreDown) {
    StandardGame game(program(" scorecolor = $0E") + " asm\nminikernel\n repeat 5\n sta WSYNC\n repend\n rts\nend\n");
    EXPECT_EQ(digit_in_cell(game, 0, 195), Glyph({0x3C, 0x66, 0x66, 0x66, 0x66, 0x66, 0x66, 0x3C}));
    EXPECT_EQ(game.console.scanlines(), 262);
}

}  // namespace
}  // namespace woodgrain::kernel_test
