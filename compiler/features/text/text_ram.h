// The RAM that text needs. Most is borrowed from the kernel, for just as long as a line is being drawn.
#pragma once

#include <map>
#include <span>

#include "compiler/features/text/content.h"
#include "compiler/sema/analysis.h"

namespace woodgrain::compiler::text {

// The first address of each input.
using InputPlaces = std::vector<int>;

struct TextRam {
    int waiting_pixels = 0;  // a byte for each loop's own use
    int saved_stack = 0;
    std::vector<int> column_buffers;
    // DPC+ has few temps, so there the buffers are sprites' variables, which wait in display RAM meanwhile.
    int bytes_put_aside = 0;

    std::map<const Screen*, InputPlaces> screen_inputs;
    std::optional<int> frame_count;  // tells which half of a wide image is due
    // By their names: write-only registers that a screen must set, and that the program expects to last.
    std::map<std::string, int> register_copies;

    std::vector<InputPlaces> caption_inputs;
    std::optional<int> caption_number;  // 0 for the score
    std::optional<int> caption_shapes;  // DPC+'s, in display RAM

    std::size_t bytes_taken = 0;  // from the pool
};

inline bool has_display_ram(const Target& target) { return target.cartridge.call_port.has_value(); }

// Throws InputError if the pool runs out.
TextRam take_text_ram(std::span<const Screen* const> screens, std::span<const Caption> captions, Analysis& analysis);

}  // namespace woodgrain::compiler::text
