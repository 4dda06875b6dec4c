// Writing programs for the kernels' tests, and reading their pictures.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "tests/kernels/running_program.h"

namespace woodgrain::kernel_test {

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}
    int below(int limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }
    void shuffle(std::span<int> values) { std::shuffle(values.begin(), values.end(), engine_); }

private:
    std::mt19937 engine_;
};

// `setup` runs once, and `each_frame` before every drawscreen.
inline std::string program(const std::string& setup, const std::string& each_frame = "") {
    return fmt::format("{}\nmain\n{}\n drawscreen\n goto main\n", setup, each_frame);
}

inline std::string multisprite_program(const std::string& setup, const std::string& each_frame = "",
                                       const std::string& after = "") {
    return program(" set kernel multisprite\n" + setup, each_frame) + after + "\n";
}

// A block such as `player0:` with `count` equal rows.
inline std::string even_block(const std::string& header, const std::string& row, int count = 1) {
    std::string text = " " + header + ":\n";
    for (int index = 0; index < count; ++index) text += " " + row + "\n";
    return text + "end\n";
}

inline std::string block(const std::string& header, const std::vector<int>& rows) {
    std::string text = fmt::format(" {}:\n", header);
    for (const int row : rows) text += fmt::format(" {}\n", row);
    return text + "end\n";
}

// A solid DPC+ sprite of one colour.
inline std::string box(int player, int height, int colour) {
    return even_block(fmt::format("player{}", player), "$FF", height) +
           even_block(fmt::format("player{}color", player), std::to_string(colour), height);
}

// A standard-kernel program that has drawn two frames.
class StandardGame : public RunningProgram {
public:
    explicit StandardGame(const std::string& text, const SiblingFiles& files = {}) : RunningProgram(text, files) {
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

// The frame that every DPC+ program has.
struct DpcSource {
    std::string bank_1;  // settings and what must be beside the kernel
    std::string setup;
    std::string each_frame;
    std::string later_banks;

    std::string text() const {
        return " set kernel DPC+\n goto setup bank2\n" + bank_1 + " bank 2\nsetup\n" + setup + "main\n" + each_frame +
               " drawscreen\n goto main\n" + later_banks;
    }
};

// Its picture is read by lines of the play area.
class DpcGame : public RunningProgram {
public:
    static constexpr int first_row = 13;
    static constexpr int lines = 177;

    // Stops where a frame is about to read the variables, as `run` does, so that `set` shows in the next frame.
    explicit DpcGame(const DpcSource& source, std::optional<std::uint64_t> seed = {})
        : RunningProgram(source.text(), {}, seed) {
        console.run_to_first_frame();
    }

    DpcGame& run(int frames = 1) {
        run_frames(frames);
        return *this;
    }

    int operator[](const std::string& variable) const { return get(variable); }
    int colour(int x, int line) const { return colour_at(x, first_row + line); }
    std::vector<std::uint8_t> picture() const { return {console.pixels().begin(), console.pixels().end()}; }

    // How many pixels have that colour.
    int count(int colour) const { return static_cast<int>(std::ranges::count(console.pixels(), colour / 2)); }
};

}  // namespace woodgrain::kernel_test
