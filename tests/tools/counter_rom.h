// A small game in machine code for the tests of this folder.
#pragma once

#include <cstdint>
#include <vector>

#include "tools/regress/symbols.h"

namespace woodgrain::tools {

// Each frame it adds 1 to `ticks`, and 1 to `steps` if the joystick is pushed right. The background is `colour`.
// Its frames have 262 scanlines, and `extra` more. It jams when `poison` is not 0.
inline std::vector<std::uint8_t> counter_rom() {
    std::vector<std::uint8_t> rom = {
        0xA9, 0x02, 0x85, 0x00,              // frame: lda #2, sta VSYNC
        0x85, 0x02, 0x85, 0x02, 0x85, 0x02,  // sta WSYNC, three times
        0xA9, 0x00, 0x85, 0x00,              // lda #0, sta VSYNC
        0xE6, 0x80,                          // inc ticks
        0x2C, 0x80, 0x02, 0x30, 0x02,        // bit SWCHA, bmi +2
        0xE6, 0x81,                          // inc steps
        0xA5, 0x82, 0x85, 0x09,              // lda colour, sta COLUBK
        0xA5, 0x84, 0xF0, 0x01, 0x02,        // lda poison, beq +1, jam
        0xA6, 0x83, 0xE8, 0xE8, 0xE8,        // ldx extra, inx three times
        0x85, 0x02, 0xCA, 0xD0, 0xFB,        // X scanlines
        0x85, 0x02, 0xCA, 0xD0, 0xFB,        // 256 scanlines
        0x4C, 0x00, 0xF0,                    // jmp frame
    };
    rom.resize(4096);
    rom[0xFFD] = 0xF0;
    return rom;
}

inline GameSymbols counter_symbols() {
    using enum GameSymbol::Kind;
    return {
        {"ticks", {0x80, variable, {}, true}}, {"steps", {0x81, variable, {}, true}},
        {"colour", {0x82, variable}},          {"extra", {0x83, variable}},
        {"poison", {0x84, variable}},          {"spare", {0x85, variable}},
        {"speed", {0x86, variable, 0x87}},     {"drift", {0x88, variable, 0x88}},
        {"score", {0x93, variable}},           {"limit", {200, constant}},
        {"SWCHA", {0x280, constant}},          {"HMOVE", {0x2A, unknown}},
    };
}

}  // namespace woodgrain::tools
