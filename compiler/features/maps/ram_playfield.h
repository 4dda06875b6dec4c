// The standard kernel's playfield, and the temps with which a window of a map is copied into it.
#pragma once

#include "compiler/features/maps/writer.h"
#include "compiler/targets/standard/standard_playfield.h"

namespace woodgrain::compiler::maps {

struct RamPlayfield {
    PlayfieldShape shape;
    int rows = 0;                 // without the hidden one, if nothing can show or read it
    std::vector<int> work_bytes;  // a Superchip's bytes can't be shifted, so a row is shifted in these

    int size() const { return rows * shape.bytes_in_row; }
};

struct WindowTemps {
    static constexpr int pointer = 5;

    explicit WindowTemps(const Writer& emit)
        : column(emit.temp(1)), row(emit.temp(2)), fraction(emit.temp(3)), offset(emit.temp(4)) {}

    Argument column;    // the nibble that holds the window's left block
    Argument row;       // the next to be read
    Argument fraction;  // that block's place in the nibble, in bits 7 and 6, where `bit` can test it
    Argument offset;    // in the playfield, of the next row to be written
};

}  // namespace woodgrain::compiler::maps
