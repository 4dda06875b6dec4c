// The sizes of ROM that a board takes, and how a file that is not quite one of them is made whole.
#pragma once

#include <optional>
#include <vector>

#include "emu/cart/rom_marks.h"

namespace woodgrain::emu {

// In bytes.
struct RomSizes {
    std::size_t least;
    std::size_t most = least;
    std::size_t step = 0;  // If 0, each size is twice the last.

    // The largest that is no more than `limit`, or 0.
    std::size_t largest_within(std::size_t limit) const;
};

// The chip's bytes, from a file that holds them exactly or several times over, stops short of the last vector, or
// goes on with spare bytes. Absent if the file is none of these, as when a download was cut off.
std::optional<std::vector<std::uint8_t>> chip_in(RomBytes file, RomSizes sizes);

}  // namespace woodgrain::emu
