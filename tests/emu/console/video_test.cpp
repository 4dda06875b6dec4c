// Known pictures, from both video models.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <memory>
#include <random>

#include "emu/tia/tia.h"

namespace woodgrain::emu::tia {
namespace {

using enum Register;
using testing::ElementsAre;
using testing::IsEmpty;

class Picture : public testing::TestWithParam<bool> {
protected:
    static constexpr int first_line = 4;
    static constexpr std::uint8_t ink = 0x0E;

    // Leaves the beam at the start of frame 2, just above the picture, with every object in the same colour.
    Picture() {
        for (int frame = 0; frame < 2; ++frame) {
            write(vsync, 2);
            write(vsync, 0);
        }
        for (const Register colour : {colup0, colup1, colupf}) write(colour, ink);
    }

    // The next write ends on this cycle of this row's line.
    void at(int row, int cycle) { now_ = Cycles{(first_line + row) * cycles_per_scanline.count + cycle - 1}; }
    void write(Register reg, std::uint8_t value = 0) { tia_->write(reg, value, now_ += Cycles{1}); }
    std::uint8_t read(Address reg) { return tia_->read(reg, now_ += Cycles{1}); }

    std::span<const std::uint8_t> row(int index) {
        at(30, 1);
        write(vsync, 0);
        return tia_->screen().pixels().subspan(static_cast<std::size_t>(index) * line_pixels, line_pixels);
    }
    std::vector<int> pixels_of(std::uint8_t colour, int index) {
        std::vector<int> found;
        int x = 0;
        for (const std::uint8_t pixel : row(index)) {
            if (pixel == colour >> 1) found.push_back(x);
            ++x;
        }
        return found;
    }
    std::vector<int> lit(int index) { return pixels_of(ink, index); }

    Cycles now_;
    std::unique_ptr<Tia> tia_ = std::make_unique<Tia>(
        TiaOptions{.format = {.first_line = first_line, .rows = 20, .lines = 30, .frames_per_second = 60},
                   .reference = GetParam()});
};

INSTANTIATE_TEST_SUITE_P(Models, Picture, testing::Bool(),
                         [](const auto& model) { return model.param ? "Reference" : "Fast"; });

TEST_P(Picture, ResetInTheBlankPutsObjectsAtTheLeftEdge) {
    at(-2, 5);
    write(resp0);
    write(resm0);
    write(grp0, 0b1000'0001);
    write(enam0, 2);
    EXPECT_THAT(lit(1), ElementsAre(2, 3, 10));
}

TEST_P(Picture, APlayersMainCopyWaitsALineAfterReset) {
    at(0, 30);
    write(resp0);
    write(nusiz0, 1);
    write(grp0, 0x80);
    EXPECT_THAT(lit(0), ElementsAre(43));
    EXPECT_THAT(lit(1), ElementsAre(27, 43));
}

TEST_P(Picture, StretchedPlayersStartAPixelLaterAndWrap) {
    at(-2, 73);
    write(resp1);
    at(-1, 30);
    write(nusiz1, 7);
    write(refp1, 8);
    write(grp1, 0b0000'0001);
    EXPECT_THAT(lit(1), ElementsAre(0, 157, 158, 159));
}

TEST_P(Picture, HmoveAtTheStartOfALineMovesAndBlanksEightPixels) {
    at(-2, 30);
    write(resbl);
    write(enabl, 2);
    write(colubk, 0x44);
    write(hmbl, 0x70);
    at(1, 3);
    write(hmove);
    EXPECT_THAT(lit(0), ElementsAre(26));
    EXPECT_THAT(lit(1), ElementsAre(19));
    EXPECT_THAT(pixels_of(0, 1), ElementsAre(0, 1, 2, 3, 4, 5, 6, 7));
}

TEST_P(Picture, HmoveOnCycle74MovesEightFurtherAndLeavesNoBar) {
    at(-2, 30);
    write(resbl);
    write(enabl, 2);
    write(colubk, 0x44);
    write(hmbl, 0x70);
    at(0, 74);
    write(hmove);
    EXPECT_THAT(lit(1), ElementsAre(11));
    EXPECT_THAT(pixels_of(0, 1), IsEmpty());
}

TEST_P(Picture, AMissileThatMissesItsStopMoves17PixelsEveryLine) {
    at(-2, 60);
    write(resm0);
    write(enam0, 2);
    write(hmm0, 0x70);
    at(0, 3);
    write(hmove);
    at(0, 24);
    write(hmm0, 0x60);
    ASSERT_FALSE(lit(1).empty());
    EXPECT_EQ(lit(5).front(), lit(1).front() - 4 * 17);
}

TEST_P(Picture, APlayfieldWriteTakesEffectOnTheNextBlock) {
    at(0, 30);
    write(pf1, 0b1111'0000);
    at(0, 45);
    write(pf1, 0);
    EXPECT_THAT(lit(0), ElementsAre(24, 25, 26, 27, 28, 29, 30, 31));
}

TEST_P(Picture, ScoreModeColoursEachHalfAndReflectionMirrorsTheRight) {
    write(colup1, 0x20);
    write(ctrlpf, 3);
    write(pf0, 0x10);
    EXPECT_THAT(lit(0), ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(pixels_of(0x20, 0), ElementsAre(156, 157, 158, 159));
}

TEST_P(Picture, DelayedGraphicsAppearWhenTheOtherPlayerIsWritten) {
    at(-2, 5);
    write(resp0);
    write(vdelp0, 1);
    write(grp0, 0x80);
    at(1, 5);
    write(grp1);
    EXPECT_THAT(lit(0), IsEmpty());
    EXPECT_THAT(lit(1), ElementsAre(3));
}

TEST_P(Picture, VblankHidesPixelsAndCollisions) {
    constexpr Address cxblpf = 6;
    at(-2, 5);
    write(vblank, 2);
    write(resbl);
    write(enabl, 2);
    write(pf0, 0x10);
    at(1, 5);
    EXPECT_EQ(read(cxblpf), 0);
    write(vblank, 0);
    at(1, 30);
    EXPECT_EQ(read(cxblpf), 0x80);
    write(cxclr);
    EXPECT_EQ(read(cxblpf), 0);
    EXPECT_THAT(lit(0), IsEmpty());
}

TEST_P(Picture, RsyncEndsTheLineThreeClocksLater) {
    write(colubk, ink);
    at(0, 24);
    write(rsync);
    EXPECT_EQ(tia_->next_line_start(now_ + Cycles{2}), now_ + Cycles{1} + cycles_per_scanline);
    EXPECT_THAT(lit(0), ElementsAre(0, 1, 2, 3, 4, 5, 6));
    EXPECT_EQ(lit(1).size(), 160);
}

// A player reset this late has no main copy on row 1. Hardware would draw one from row 2; Stella repeats row 1.
TEST_P(Picture, CalmLinesRepeatUntilAWriteDisturbsThem) {
    at(-2, 30);
    write(resp0);
    at(0, 74);
    write(grp0, 0x80);
    write(resp0);
    at(5, 5);
    write(cxclr);
    EXPECT_THAT(lit(4), IsEmpty());
    EXPECT_THAT(lit(5), ElementsAre(2));
}

TEST(Vector, PortableFormGivesTheSameResults) {
    std::mt19937 dice(1);
    using Words = std::array<std::uint32_t, 4>;
    const auto compute = []<class V>(V /*kind*/, const Words& a, const Words& b) {
        const V mask = V::load(a.data()) & V::from_words(b[0], b[1], b[2], b[3]);
        Words result{};
        select(mask, V::of_bytes(static_cast<std::uint8_t>(a[0])) | V::from_halves(a[1], b[1]), V::of_words(b[2]))
            .store(result.data());
        return std::tuple(result, mask.any(), mask.occupied_halves());
    };
    const auto sparse = [&] { return dice() % 2 == 0 ? 0 : std::uint32_t{1} << dice() % 32 | std::uint32_t{1} << 7; };
    for (int round = 0; round < 1000; ++round) {
        const Words a{sparse(), sparse(), sparse(), sparse()};
        const Words b{sparse(), sparse(), sparse(), sparse()};
        ASSERT_EQ(compute(Vector(), a, b), compute(PortableVector(), a, b));
    }
}

}  // namespace
}  // namespace woodgrain::emu::tia
