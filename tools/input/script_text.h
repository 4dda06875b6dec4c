// Input scripts as text: each line names a frame and the controls that are held from its start.
//
//     10 joy0right joy0fire
//     40 -
//     50 switchreset then -
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/input/input_script.h"
#include "tools/input/line_scanner.h"

namespace woodgrain::tools {

// Gathers lines of controls, in any order. Tests have such lines too.
class ControlLines {
public:
    explicit ControlLines(Diagnostics& diagnostics) : diagnostics_(&diagnostics) {}

    // Reads what follows the frame number. `other_words` might have stood there instead, and are offered in hints.
    void read(LineScanner& line, FrameNumber frame, std::span<const std::string_view> other_words = {});
    // Buttons are let go when a line leaves them out, but a paddle stays where it was last turned.
    InputScript script() const;

private:
    struct Entry {
        std::vector<emu::Controls> steps;  // more than one if the line has `then`
        int line = 0;
    };

    Diagnostics* diagnostics_;
    std::map<FrameNumber, Entry> entries_;
};

InputScript parse_input_script(const SourceFile& file, Diagnostics& diagnostics);

// Such as "joy0right paddle0=40", or "-".
std::string format_controls(emu::Controls controls);

}  // namespace woodgrain::tools
