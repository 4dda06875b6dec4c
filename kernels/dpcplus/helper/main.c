// Serves one request, or hands it to the part that does.
#include "helper.h"

// Display RAM starts as a copy of the graphics bank, which holds the program's pictures from here on.
static void power_on(void) {
    uint8_t* const end = (uint8_t*)(&ram + 1);
    for (uint8_t* byte = &ram.shapes[1].low; byte != end; ++byte) *byte = 0;
    for (unsigned sprite = 0; sprite < virtual_sprites; ++sprite) ram.order[sprite] = (uint8_t)sprite;
}

ENTRY void serve_request(void) {
    const unsigned command = ram.request.command & ~plot_bits;
    if (command == command_frame) {
        prepare_frame();
    } else if (command == command_power_on) {
        power_on();
    } else if (command == command_pfclear) {
        fill_words(ram.playfield, playfield_columns * table_size, ram.request.arguments[0]);
    } else if (command <= command_map) {
        ((void (*)(void))(flash + kernel.parts[command / 4 - 1]))();
    }
}
