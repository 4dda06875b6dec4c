// The TIA cannot tell virtual sprites apart, so their collisions are worked out from their shapes.
#include "helper.h"

// Places and heights are those of the last drawscreen. NUSIZ and reflection are ignored, and y does not wrap.
static bool players_touch(unsigned first, unsigned second) {
    const ConsoleCopy* const console = &ram.console;

    // Lines the first shape up with the second, which is taken seven places to the left.
    // A first player just short of x = 256 is close to a second one just past 0.
    const int distance = console->x[second] - console->x[first] + 7;
    const unsigned shift = (uint8_t)distance;
    if (distance > 14 || shift > 14) return false;

    const uint8_t* const first_shape = rom_table(&ram.shapes[first]);
    const uint8_t* const second_shape = rom_table(&ram.shapes[second]);
    unsigned first_row = (unsigned)console->y[second] - console->y[first];
    for (unsigned row = 0; row < console->height[second]; ++row, ++first_row) {
        if (first_row < console->height[first] && first_shape[first_row] << shift & second_shape[row] << 7U) {
            return true;
        }
    }
    return false;
}

ENTRY void serve_collision(void) {
    uint8_t* const arguments = ram.request.arguments;
    arguments[answer] = players_touch(arguments[0], arguments[1]) ? 0xFF : 0;
}
