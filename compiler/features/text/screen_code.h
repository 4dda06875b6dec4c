// The routine that draws one frame of a screen. Every scanline is counted as it is written.
#pragma once

#include "compiler/features/text/press.h"

namespace woodgrain::compiler::text {

// A kernel routine, with its bank.
struct Entry {
    std::string name;
    Bank bank{1};
};

struct ScreenCode {
    Entry entry;
    int height = 0;  // in scanlines, without its margins
};

// Throws InputError if the screen is too tall.
ScreenCode write_screen(const Screen& screen, Press& press);
// The frame's measures, which all screens share.
void define_frame(Press& press);

}  // namespace woodgrain::compiler::text
