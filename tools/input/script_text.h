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
    // Where several make up one play, the `first` keeps the ports for all.
    explicit ControlLines(Diagnostics& diagnostics, ControlLines* first = nullptr)
        : diagnostics_(&diagnostics), first_(first) {}

    // Reads what follows the frame number. `other_words` might have stood there instead, and are offered in hints.
    void read(LineScanner& line, FrameNumber frame, std::span<const std::string_view> other_words = {});
    // Throws InputError if an earlier line needs something else in that port.
    void plug_in(std::size_t port, emu::Controller controller, Span where);
    // Buttons are let go when a line leaves them out, but a paddle stays where it was last turned.
    InputScript script() const;

private:
    struct Entry {
        std::vector<emu::Controls> steps;  // more than one if the line has `then`
        int line = 0;
    };

    emu::Controls read_controls(LineScanner& line, std::span<const std::string_view> other_words);

    Diagnostics* diagnostics_;
    ControlLines* first_;
    std::set<FrameNumber> power_cycles_;
    emu::ControllerChoices ports_{};
    std::array<int, 2> port_lines_{};
    std::map<FrameNumber, Entry> entries_;
};

InputScript parse_input_script(const SourceFile& file, Diagnostics& diagnostics);

// Such as "joy0right paddle0=40", or "-".
std::string format_controls(emu::Controls controls);

}  // namespace woodgrain::tools
