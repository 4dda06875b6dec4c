// Serves one request. The numbers and arguments are batari Basic's, since programs' assembly may use them.
#include "helper.h"

typedef enum {
    command_frame = 0,
    command_pfvline = 4,   // bottom, top, x
    command_pfhline = 8,   // right, y, left
    command_pfpixel = 12,  // unused, y, x
    command_power_on = 16,
    command_collision = 20,  // two players; answers 255 if they touch
    command_pfread = 24,     // x, y; answers 0 if the block is lit
    command_pfclear = 28,    // the byte to fill with
    command_pfscroll = 32,   // rows, first table, last table + 1
} Command;

enum { plot_bits = 3, answer = 2 };

// Display RAM starts as a copy of the graphics bank, which holds the program's pictures from here on.
static void power_on(void) {
    uint8_t* const end = (uint8_t*)(&ram + 1);
    for (uint8_t* byte = &ram.shapes[1].low; byte != end; ++byte) *byte = 0;
    for (unsigned sprite = 0; sprite < virtual_sprites; ++sprite) ram.order[sprite] = (uint8_t)sprite;
}

__attribute__((section(".text.entry"))) void serve_request(void) {
    uint8_t* const arguments = ram.request.arguments;
    const unsigned first = arguments[0], second = arguments[1], third = arguments[2];
    const Plot plot = ram.request.command & plot_bits;
    switch ((Command)(ram.request.command & ~plot_bits)) {
        case command_frame: prepare_frame(); break;
        case command_pfvline: plot_rectangle(third, third, second, first, plot); break;
        case command_pfhline: plot_rectangle(third, first, second, second, plot); break;
        case command_pfpixel: plot_rectangle(third, third, second, second, plot); break;
        case command_power_on: power_on(); break;
        case command_collision: arguments[answer] = players_touch(first, second) ? 0xFF : 0; break;
        case command_pfread: arguments[answer] = !block_is_lit(first, second); break;
        case command_pfclear: fill_words(ram.playfield, playfield_columns * table_size, (uint8_t)first); break;
        case command_pfscroll: scroll_tables(second, third, (int)first); break;
    }
}
