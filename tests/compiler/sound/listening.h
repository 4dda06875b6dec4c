// Runs a program, and notes what its voices hold on each frame.
#pragma once

#include <array>

#include "tests/compiler/language/basic.h"

namespace woodgrain {

using Voice = std::array<int, 3>;  // AUDC, AUDF and AUDV
using Heard = std::vector<Voice>;

inline Voice voice_of(const RunningProgram& program, int voice) {
    const auto written = [&](int first) -> int {
        return program.console.last_written(static_cast<emu::Address>(first + voice));
    };
    return {written(0x15), written(0x17), written(0x19)};
}

// A loop whose `each_frame` sees the number of the coming frame in z, from 1. The console's first frame runs on into
// the second `drawscreen`, so an empty one goes before.
inline std::string looping(const std::string& each_frame) {
    return "\n drawscreen\nmain\n if z < 255 then z = z + 1\n" + each_frame + "\n drawscreen\n goto main\n";
}

inline std::array<Heard, 2> listen(RunningProgram& program, int frames) {
    std::array<Heard, 2> heard;
    for (int frame = 0; frame < frames; ++frame) {
        program.run_frames(1);
        heard[0].push_back(voice_of(program, 0));
        heard[1].push_back(voice_of(program, 1));
    }
    return heard;
}

inline std::array<Heard, 2> listen(const std::string& text, int frames, const SiblingFiles& files = {}) {
    RunningProgram program(text, files);
    return listen(program, frames);
}

// As hexadecimal digits, one a frame.
inline std::string volumes_of(const Heard& heard) {
    std::string digits;
    for (const Voice& voice : heard)
        digits += std::string_view("0123456789ABCDEF").at(static_cast<std::size_t>(voice[2]));
    return digits;
}

inline std::string report_of(const std::string& text, SiblingFiles files = {}) {
    files["game.bas"] = text;
    const FileReader read = [&](const std::string& path) {
        return files.contains(path) ? std::optional(files.at(path)) : std::nullopt;
    };
    return compiler::compile("game.bas", {.read_file = read, .wants_report = true}).report;
}

}  // namespace woodgrain
