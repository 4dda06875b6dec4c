// Flicker. The virtual sprites share one hardware sprite, so those that are too close must take turns.
//
// A lasting order gets one pass of a bubble sort each frame, from the bottom up. Neighbours that are out of order
// or too close change places, and the upper one misses this frame.
#include "helper.h"

// The scanlines that the kernel needs to move the hardware sprite.
enum { least_gap = 6 };

// A sprite that wraps round from y = 255 is sliding in at the top.
static unsigned top_line(unsigned sprite) {
    const unsigned y = ram.console.y[1 + sprite];
    return y + ram.console.height[1 + sprite] > 0xFF ? 0 : y;
}

void choose_sprites(void) {
    const unsigned last = kernel.sprite_count - 1U;
    uint8_t bottom_up[virtual_sprites];
    unsigned chosen = 0;

    unsigned lower = ram.order[last];
    unsigned lower_top = top_line(lower);
    bottom_up[0] = (uint8_t)lower;
    for (unsigned place = last; place > 0; --place) {
        const unsigned upper = ram.order[place - 1];
        const unsigned upper_top = top_line(upper);
        if (upper_top + ram.console.height[1 + upper] + least_gap <= lower_top) {
            bottom_up[++chosen] = (uint8_t)upper;
            lower = upper;
            lower_top = upper_top;
        } else {
            ram.order[place - 1] = (uint8_t)lower;
            ram.order[place] = (uint8_t)upper;
        }
    }

    // The list is padded with its last entry.
    ram.console.last_shown = (uint8_t)chosen;
    for (unsigned place = 0; place <= last; ++place) {
        ram.console.shown[place] = bottom_up[chosen];
        if (chosen > 0) --chosen;
    }
}
