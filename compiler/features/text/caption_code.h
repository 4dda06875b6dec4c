// The code behind `print`.
//
// The standard and multisprite kernels jump to wg_print in place of their score, and it draws as a screen does. DPC+
// draws its score from 48 bytes of display RAM, so there `print` fills another 48, once.
#pragma once

#include "compiler/features/text/screen_code.h"

namespace woodgrain::compiler::text {

// What a `print` does once its inputs are in their places.
struct CaptionCode {
    std::optional<Entry> entry;
    int number = 0;  // for TextRam::caption_number
};

std::vector<CaptionCode> write_captions(std::span<const Caption> captions, Press& press);

}  // namespace woodgrain::compiler::text
