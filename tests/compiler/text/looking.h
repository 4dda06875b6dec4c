// Runs a program, and reads its picture.
#pragma once

#include "tests/compiler/animation/art_files.h"
#include "tests/compiler/language/basic.h"

namespace woodgrain {

using Pixels = std::vector<std::uint8_t>;

// The score, and so `print`, is $1E in each.
inline const std::vector<std::string> text_kernels{
    " scorecolor = $1E\n",
    " set kernel multisprite\n scorecolor = $1E\n",
    " set kernel DPC+\n scorecolors:\n $1E\n $1E\n $1E\n $1E\n $1E\n $1E\n $1E\n $1E\nend\n",
};

inline Pixels pixels_of(const RunningProgram& program) {
    return {program.console.pixels().begin(), program.console.pixels().end()};
}

inline std::string main_loop(const std::string& each_frame) { return "\nmain\n " + each_frame + "\n goto main\n"; }

// What is of that colour, as X and dots.
inline std::vector<std::string> art_in(const RunningProgram& program, int colour) {
    const Box box = program.box_of(colour).value_or(Box{});
    std::vector<std::string> rows;
    for (int y = box.top; y < box.top + box.height; ++y) {
        std::string& row = rows.emplace_back();
        for (int x = box.left; x < box.left + box.width; ++x) row += program.colour_at(x, y) == colour ? 'X' : '.';
    }
    return rows;
}

// The last of some frames, which must all be whole.
inline Pixels whole_picture(const std::string& text, int scanlines = 262, const SiblingFiles& files = {}) {
    RunningProgram program(text, files);
    program.run_frames(3);
    for (int frame = 0; frame < 2; ++frame) {
        program.run_frames(1);
        EXPECT_EQ(program.console.scanlines(), scanlines) << text;
    }
    return pixels_of(program);
}

}  // namespace woodgrain
