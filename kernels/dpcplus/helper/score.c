// Lays the six digits out row by row, so that the kernel reads the whole score through one fetcher.
#include "helper.h"

void draw_score(void) {
    const uint8_t* const font = rom_table(&kernel.digits);
    for (unsigned place = 0; place < score_digits; ++place) {
        const unsigned pair = ram.console.score[place / 2];
        const unsigned digit = place % 2 ? pair & 0x0FU : pair >> 4U;
        const uint8_t* const bottom_up = font + score_rows * (digit < kernel.last_digit ? digit : kernel.last_digit);
        uint8_t* const column = (uint8_t*)ram.score_shapes + place;
        for (unsigned row = 0; row < score_rows; ++row) column[row * score_digits] = bottom_up[score_rows - 1 - row];
    }
}
