// A model of a map, and random ones.
#pragma once

#include "support/tv_colours.h"
#include "tests/compiler/animation/art_files.h"
#include "tests/compiler/language/basic.h"
#include "tests/kernels/games.h"

namespace woodgrain::map_test {

using kernel_test::Dice;
using kernel_test::program;
using Rows = std::vector<std::string>;

struct Level {
    Rows rows;

    // Its rows are drawn from so many kinds, or are all new.
    static Level random(Dice& dice, int width, int height, int kinds = 0) {
        Rows fresh(static_cast<std::size_t>(kinds > 0 ? kinds : height));
        for (std::string& row : fresh) {
            while (std::ssize(row) < width) row += dice.below(2) == 0 ? 'X' : '.';
        }
        Level level{kinds > 0 ? Rows() : fresh};
        while (level.height() < height) level.rows.push_back(fresh[static_cast<std::size_t>(dice.below(kinds))]);
        return level;
    }

    int width() const { return static_cast<int>(rows[0].size()); }
    int height() const { return static_cast<int>(rows.size()); }
    char at(int x, int y) const {
        const bool is_inside = x >= 0 && x < width() && y >= 0 && y < height();
        return is_inside ? rows[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] : '.';
    }
    Rows window(int left, int top, int columns, int count) const {
        Rows shown(static_cast<std::size_t>(count));
        for (int y = top; std::string & row : shown) {
            for (int x = left; x < left + columns; ++x) row += at(x, y);
            ++y;
        }
        return shown;
    }
};

inline std::string listed(const std::string& header, const Rows& rows) {
    std::string text = " " + header + "\n";
    for (const std::string& row : rows) text += " " + row + "\n";
    return text + "end\n";
}

// Row y of an image has this colour.
inline int colour_of_row(int y) { return 0x14 + y % 13 * 0x10 + y % 3 * 2; }

inline std::string png_of(const Level& level) {
    std::vector<int> samples;
    for (int y = 0; y < level.height(); ++y) {
        const std::uint32_t rgb = tv_colours(false)[static_cast<std::size_t>(colour_of_row(y) / 2)].packed();
        for (int x = 0; x < level.width(); ++x) {
            for (const int shift : {16, 8, 0}) samples.push_back(static_cast<int>(rgb >> shift & 0xFF));
            samples.push_back(level.at(x, y) == 'X' ? 0xFF : 0);
        }
    }
    return compiler::assets::encode(level.width(), level.height(), {}, samples);
}

inline std::vector<std::uint8_t> picture_of(const std::string& text, const SiblingFiles& files = {}) {
    RunningProgram game(text, files);
    game.run_frames(4);
    return {game.console.pixels().begin(), game.console.pixels().end()};
}

}  // namespace woodgrain::map_test
