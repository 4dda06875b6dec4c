// Whichever form a `playfield:` block takes, it sets its own rows and no others.
#include <gtest/gtest.h>

#include "tests/kernels/games.h"

namespace woodgrain::kernel_test {
namespace {

using Rows = std::vector<std::string>;

std::string block_of(const Rows& rows) {
    std::string text = " playfield:\n";
    for (const std::string& row : rows) text += " " + row + "\n";
    return text + "end\n";
}

// By turns: nearly blank, in bands, in mirrored bands, and noise.
Rows random_rows(Dice& dice, int style, int count, int columns) {
    Rows rows;
    for (int number = 0; number < count; ++number) {
        std::string row;
        for (int column = 0; column < columns; ++column) row += dice.below(style == 0 ? 60 : 2) == 0 ? 'X' : '.';
        if (style == 2) std::copy_n(row.begin(), columns / 2, row.rbegin());
        const bool repeats = (style == 1 || style == 2) && number > 0 && dice.below(4) > 0;
        rows.push_back(repeats ? rows.back() : row);
    }
    return rows;
}

// Shows the blocks in turn, each over what the others left.
void expect_blocks_to_show(const std::string& settings, const std::vector<Rows>& blocks, int row_count) {
    std::string each_frame = " COLUPF = $0E\n";
    for (std::size_t i = 0; i < blocks.size(); ++i)
        each_frame += fmt::format(" if a <> {0} then goto past{0}\n{1}past{0}\n", i + 1, block_of(blocks[i]));
    StandardGame game(program(settings, each_frame));
    Rows expected(static_cast<std::size_t>(row_count), std::string(32, '.'));
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        game.set("a", static_cast<int>(i) + 1);
        game.run_frames(2);
        for (std::size_t row = 0; row < blocks[i].size(); ++row)
            expected[row].replace(0, blocks[i][row].size(), blocks[i][row]);
        // A halfwidth playfield shows one row fewer, and is mirrored on the right.
        const std::size_t columns = blocks[i].front().size();
        for (int row = 0; row < row_count - (columns == 32 ? 1 : 2); ++row) {
            ASSERT_EQ(game.blocks(12 + row * 2 * (96 / row_count)).substr(0, columns),
                      expected[static_cast<std::size_t>(row)].substr(0, columns))
                << settings << ", block " << i << ", row " << row;
        }
    }
}

TEST(PlayfieldBlocks, ShowAsWrittenInEveryLayout) {
    struct Shape {
        const char* settings;
        int rows;
        int columns;
    };
    Dice dice(5);
    for (const auto& [settings, rows, columns] : {Shape{"", 12, 32}, Shape{" const pfhalfwidth = 1", 12, 16},
                                                  Shape{" set romsize 8kSC\n const pfres = 32", 32, 32}}) {
        std::vector<Rows> blocks;
        blocks.reserve(16);
        for (int i = 0; i < 16; ++i) blocks.push_back(random_rows(dice, i % 4, rows - dice.below(3), columns));
        expect_blocks_to_show(settings, blocks, rows);
    }
}

TEST(PlayfieldBlocks, MayAllBeMirrored) {
    Dice dice(6);
    std::vector<Rows> blocks(6);
    for (Rows& rows : blocks) rows = random_rows(dice, 2, 11, 32);
    expect_blocks_to_show("", blocks, 12);
}

TEST(PlayfieldBlocks, MayHaveMoreRunsThanAnIndexCounts) {
    Dice dice(7);
    std::vector<Rows> blocks(40);
    for (Rows& rows : blocks) rows = random_rows(dice, 1, 32, 32);
    expect_blocks_to_show(" set romsize 8kSC\n const pfres = 32", blocks, 32);
}

TEST(PlayfieldBlocks, ThatArePlainOrBandedTakeLessThanTheirBytes) {
    const auto free_bytes = [](const std::string& setup) {
        return compile_text(program(setup)).free_space.at(0).bytes;
    };
    Dice dice(8);
    for (const int style : {0, 1}) {
        std::string blocks;
        for (int i = 0; i < 10; ++i) blocks += block_of(random_rows(dice, style, 11, 32)) + " drawscreen\n";
        EXPECT_LT(free_bytes("") - free_bytes(blocks), 10 * 44) << style;
    }
}

}  // namespace
}  // namespace woodgrain::kernel_test
