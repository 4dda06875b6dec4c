// A console that paints nothing must differ from one that does in its pixels alone.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "emu/console/console.h"
#include "tests/emu/console/rom_source.h"

namespace woodgrain::emu {
namespace {

// A player drifts across a playfield, and each frame's collision is kept at $80.
std::vector<std::uint8_t> drifting_player() {
    return rom_each_frame(R"(
        lda CXP0FB
        and #$80
        sta $80
        sta CXCLR
        inc $81
        lda $81
        sta COLUBK
        lda #$70
        sta HMP0
        sta GRP0
        sta PF1
        sta COLUP0
        sta WSYNC
        sta HMOVE)");
}

bool is_black(const Console& console) {
    return std::ranges::all_of(console.pixels(), [](std::uint8_t pixel) { return pixel == 0; });
}

TEST(Unpainted, OnlyThePixelsDiffer) {
    Console painted(drifting_player(), {.tv = Tv::ntsc, .sound = true});
    Console unpainted(drifting_player(), {.tv = Tv::ntsc, .sound = true});
    unpainted.set_painting(false);
    std::set<int> collisions;
    for (int frame = 1; frame <= 40; ++frame) {
        painted.run_frame();
        unpainted.run_frame();
        ASSERT_TRUE(std::ranges::equal(painted.ram(), unpainted.ram())) << "frame " << frame;
        ASSERT_TRUE(std::ranges::equal(painted.audio(), unpainted.audio())) << "frame " << frame;
        ASSERT_EQ(painted.cycles(), unpainted.cycles());
        ASSERT_EQ(painted.scanlines(), unpainted.scanlines());
        collisions.insert(unpainted.ram()[0]);
    }
    EXPECT_EQ(collisions, (std::set{0x00, 0x80}));
    EXPECT_FALSE(is_black(painted));
    EXPECT_TRUE(is_black(unpainted));

    unpainted.set_painting(true);
    painted.run_frame();
    unpainted.run_frame();
    EXPECT_TRUE(std::ranges::equal(painted.pixels(), unpainted.pixels()));
}

TEST(Unpainted, TheChoiceBelongsToTheConsoleAndNotToItsStates) {
    Console console(drifting_player(), {.tv = Tv::ntsc});
    const SavedState saved_painting = console.save();
    console.set_painting(false);
    console.restore(saved_painting);
    console.run_frame();
    EXPECT_TRUE(is_black(console));
    console.power_cycle();
    console.run_frame();
    EXPECT_TRUE(is_black(console));

    Console other(drifting_player(), {.tv = Tv::ntsc});
    other.restore(console.save());
    other.run_frame();
    EXPECT_FALSE(is_black(other));
}

}  // namespace
}  // namespace woodgrain::emu
