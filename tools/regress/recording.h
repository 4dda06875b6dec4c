// Turns a play into a test that passes as it stands: the controls, and what was true of the frames.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/input/input_script.h"
#include "tools/regress/symbols.h"

namespace woodgrain::tools {

// Whether a test's `game` or `include` line can give this path.
bool test_can_name(const std::string& path);

class Recording {
public:
    // The last frame's picture must be saved under this name.
    static constexpr std::string_view snapshot_name = "end";

    struct Setting {
        std::string game;  // paths are relative to the test
        std::vector<std::string> include_folders;
        emu::ConsoleOptions console;
        std::vector<std::string> definitions;
        std::string converted_tv;
    };

    // Called after every frame, from the first.
    void add_frame(const emu::Console& console);
    std::string test_text(const Setting& setting, const InputScript& script, const GameSymbols& symbols,
                          const emu::Console& console) const;

private:
    struct Occurrences {
        FrameNumber first = 0;
        FrameNumber count = 0;
    };

    std::string scanline_checks() const;

    std::map<int, Occurrences> scanlines_;
};

// The parts of a test that name its game, and that play it.
std::string setting_lines(const Recording::Setting& setting);
std::string script_lines(const InputScript& script);

}  // namespace woodgrain::tools
