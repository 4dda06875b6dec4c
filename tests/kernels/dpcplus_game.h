// The frame that every DPC+ program has, and its picture by lines of the play area.
#pragma once

#include <fmt/core.h>

#include "tests/kernels/running_program.h"

namespace woodgrain::dpc_test {

struct Source {
    std::string bank_1;  // settings and what must be beside the kernel
    std::string setup;
    std::string each_frame;
    std::string later_banks;

    std::string text() const {
        return " set kernel DPC+\n goto setup bank2\n" + bank_1 + " bank 2\nsetup\n" + setup + "main\n" + each_frame +
               " drawscreen\n goto main\n" + later_banks;
    }
};

// A block such as `player0:` with `count` equal rows.
inline std::string block(const std::string& header, const std::string& row, int count = 1) {
    std::string text = " " + header + ":\n";
    for (int index = 0; index < count; ++index) text += " " + row + "\n";
    return text + "end\n";
}

// A solid sprite of one colour.
inline std::string box(int player, int height, int colour) {
    return block(fmt::format("player{}", player), "$FF", height) +
           block(fmt::format("player{}color", player), std::to_string(colour), height);
}

class Game : public RunningProgram {
public:
    static constexpr int first_row = 13;
    static constexpr int lines = 177;

    // Stops where a frame is about to read the variables, as `run` does, so that `set` shows in the next frame.
    explicit Game(const Source& source, std::optional<std::uint64_t> seed = {})
        : RunningProgram(source.text(), {}, seed) {
        console.run_to_first_frame();
    }

    Game& run(int frames = 1) {
        run_frames(frames);
        return *this;
    }

    int operator[](const std::string& variable) const { return get(variable); }
    int colour(int x, int line) const { return colour_at(x, first_row + line); }
    std::vector<std::uint8_t> picture() const { return {console.pixels().begin(), console.pixels().end()}; }

    // How many pixels have that colour.
    int count(int colour) const {
        const std::uint8_t* const pixels = console.pixels().data();
        const std::size_t size = console.pixels().size();
        int found = 0;
        for (std::size_t index = 0; index < size; ++index) found += pixels[index] == colour / 2 ? 1 : 0;
        return found;
    }
};

}  // namespace woodgrain::dpc_test
