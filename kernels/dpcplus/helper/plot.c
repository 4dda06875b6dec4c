// pfpixel, pfhline and pfvline, each as a rectangle.
#include "block.h"
#include "helper.h"

typedef enum { plot_on, plot_off, plot_flip } Plot;

ENTRY void serve_plot(void) {
    const unsigned command = ram.request.command & ~plot_bits;
    const Plot plot = ram.request.command & plot_bits;
    const unsigned end = ram.request.arguments[0], top = ram.request.arguments[1], left = ram.request.arguments[2];
    const unsigned right = command == command_pfhline ? end : left;
    const unsigned bottom = command == command_pfvline ? end : top;
    for (unsigned x = left; x <= right && x < playfield_width; ++x) {
        const unsigned bit = block_bit(x);
        const unsigned cleared = plot == plot_flip ? 0 : bit;
        const unsigned toggled = plot == plot_off ? 0 : bit;
        uint8_t* const column = ram.playfield[x / 8];
        for (unsigned y = top; y <= bottom; ++y) column[y] = (uint8_t)((column[y] & ~cleared) ^ toggled);
    }
}
