// Writing standard-kernel programs for tests, and reading their pictures as bits and blocks.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "tests/kernels/running_program.h"

namespace woodgrain::standard_test {

// `setup` runs once, and `each_frame` before every drawscreen.
inline std::string program(const std::string& setup, const std::string& each_frame = "") {
    return fmt::format("{}\nmain\n{}\n drawscreen\n goto main\n", setup, each_frame);
}

inline std::string block(const std::string& header, const std::vector<int>& rows) {
    std::string text = fmt::format(" {}:\n", header);
    for (const int row : rows) text += fmt::format(" {}\n", row);
    return text + "end\n";
}

// It has drawn two frames.
class Game : public RunningProgram {
public:
    explicit Game(const std::string& text, const SiblingFiles& files = {}) : RunningProgram(text, files) {
        run_frames(2);
    }

    // Eight pixels, or wider cells, with a bit for each that is not black.
    int bits(int left, int row, int width = 1) const {
        int value = 0;
        for (int cell = 0; cell < 8; ++cell) value = value * 2 + (colour_at(left + cell * width, row) != 0 ? 1 : 0);
        return value;
    }
    // The playfield on one row of the picture, as a `playfield:` block spells it.
    std::string blocks(int row) const {
        std::string text;
        for (int column = 0; column < 32; ++column) text += colour_at(16 + 4 * column, row) != 0 ? 'X' : '.';
        return text;
    }
};

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}
    int below(int limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }

private:
    std::mt19937 engine_;
};

}  // namespace woodgrain::standard_test
