// Turns the sprites into tables with one entry for each scanline, and writes the script that the kernel follows:
// for each pair of scanlines, the address of the 6502 code that draws it. See kernels/dpcplus/dpc_picture.asm.
#include "helper.h"

enum {
    lowest_y = 175,  // for any sprite but the first
    last_pair = picture_lines / 2,
    first_masked_x = 153,
    nusiz_reflected = 0x08,
    nusiz_keeps_right = 0x40,
    nusiz_masked = 0x80,
};

// y wraps at 256, so a sprite can have rows at the bottom, at the top, or both.
static void paint(uint8_t* lines, const RomPointer* table, unsigned player, unsigned mask) {
    const uint8_t* const rows = rom_table(table);
    const int y = ram.console.y[player], height = ram.console.height[player];
    copy_rows(lines + y, rows, y + height < picture_lines ? height : picture_lines - y, mask);
    const int wrapped = y + height - 256;
    if (wrapped > 0) copy_rows(lines, rows + 256 - y, wrapped < picture_lines ? wrapped : picture_lines, mask);
}

// Stepping left of 0 comes to 159, and right of 159 to 0; `turn` is where the two meet.
static unsigned on_screen(unsigned x, unsigned turn) {
    if (x < 160) return x;
    return x < turn ? x - 160 : x - 96;
}

static unsigned first_sprite_x(unsigned sprite) { return on_screen(ram.console.x[1 + sprite], 208); }

// Hides one of the two parts of a sprite that wraps round the right edge.
static unsigned edge_mask(unsigned sprite) {
    const unsigned nusiz = ram.console.nusiz[sprite], x = ram.console.x[1 + sprite];
    const unsigned wrapped_pixels = (x == 160 ? x : first_sprite_x(sprite)) - first_masked_x;
    if (!(nusiz & nusiz_masked) || wrapped_pixels > 7) return 0xFF;
    // Pixel 0 belongs to neither part.
    if (nusiz & nusiz_keeps_right) return nusiz & nusiz_reflected ? 0x7FU >> wrapped_pixels : 0xFEU << wrapped_pixels;
    return nusiz & nusiz_reflected ? 0xFF00U >> wrapped_pixels : ~(0xFFU << wrapped_pixels);
}

__attribute__((noinline)) static void set_script(unsigned step, unsigned address) {
    ram.script_low[step] = (uint8_t)address;
    ram.script_high[step] = (uint8_t)(address >> 8U);
}

// A move takes two steps of the script for one pair of lines; the pair after it makes the fine adjustment.
static void script_move(unsigned step, unsigned move, unsigned sprite) {
    const MidFramePosition position = mid_frame_position(ram.console.x[1 + sprite]);
    set_script(step, kernel.moving_pair);
    set_script(step + 1, kernel.strobes[position.coarse]);
    set_script(step + 2, kernel.settling_pair);
    ram.script_arguments[2 * move] = ram.console.nusiz[sprite];
    ram.script_arguments[2 * move + 1] = position.fine;
}

// The hardware sprite moves on the lines where batari Basic moves it, which shows in missile1's width and in tall
// stacks: each wait is the distance from one sprite's foot to the next one's, less a little for the moves so far.
static void draw_virtual_sprites(void) {
    ConsoleCopy* const console = &ram.console;
    unsigned moves = 0, step = 0, last_foot = 0;
    for (;; ++moves, step += 2) {
        const unsigned sprite = console->shown[moves];
        paint(ram.player1_shape, &ram.shapes[1 + sprite], 1 + sprite, edge_mask(sprite));
        paint(ram.player1_colour, &ram.colours[sprite], 1 + sprite, 0xFF);
        if (moves + 1 == kernel.sprite_count) break;

        // Programs see this wrap even in the sprite that ends the list by being too low.
        const unsigned next = console->shown[moves + 1];
        console->x[1 + next] = (uint8_t)on_screen(console->x[1 + next], 209);
        if (moves == console->last_shown || console->y[1 + next] > lowest_y) break;

        const unsigned foot = (uint8_t)(console->y[1 + sprite] + console->height[1 + sprite]);
        step += (foot - last_foot - moves / 2) / 2;
        last_foot = foot;
        script_move(step, moves, next);
    }
    set_script(last_pair + moves, kernel.last_pair);
}

// player0's shape is not placed here: the kernel does that later, so that a vblank block can still move it.
static void draw_player0(void) {
    copy_rows(ram.player0_shape, rom_table(&ram.shapes[0]), ram.console.height[0], 0xFF);
    paint(ram.player0_colour, &ram.console.player0_colours, 0, 0xFF);
}

static void place_objects(void) {
    ram.first_sprite_x = (uint8_t)first_sprite_x(ram.console.shown[0]);
    ram.placements.player0 = frame_start_placement(ram.console.x[0]);
    ram.placements.player1 = frame_start_placement(ram.first_sprite_x);
    ram.placements.missile0 = frame_start_placement(ram.request.arguments[0]);
    ram.placements.missile1 = frame_start_placement(ram.request.arguments[1]);
    ram.placements.ball = frame_start_placement(ram.request.arguments[2]);
}

void prepare_frame(void) {
    // A missile has its player's colour register, so its own colour goes on the lines without a player.
    fill_words(ram.player0_colour, line_table_size, ram.console.missile0_colour);
    fill_words(ram.player1_colour, line_table_size, ram.console.missile1_colour);
    fill_words(ram.player1_shape, line_table_size, 0);
    fill_words(ram.script_low, script_size, (uint8_t)kernel.plain_pair);
    fill_words(ram.script_high, script_size, (uint8_t)(kernel.plain_pair >> 8U));

    choose_sprites();
    draw_virtual_sprites();
    draw_player0();
    place_objects();
    draw_score();
}
