// The cartridge's 4K of display RAM, which is all that the 6502 and the ARM share.
// kernels/dpcplus/DPCplusbB.h has the same map.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    virtual_sprites = 9,
    players = 1 + virtual_sprites,  // player0 first
    picture_lines = 177,
    line_table_size = 188,
    script_size = 100,
    table_size = 256,
    playfield_columns = 4,
    score_rows = 8,
    score_digits = 6,
};

// An offset from the start of bank 1, low byte first.
typedef struct {
    uint8_t low, high;
} RomPointer;

// What the 6502 asks for. In a frame request the arguments are missile0x, missile1x and ballx.
typedef struct {
    uint8_t command;
    uint8_t arguments[3];
} Request;

// Console RAM from $85 to $BE, as it was at the last drawscreen.
typedef struct {
    uint8_t shown[virtual_sprites];  // SpriteGfxIndex
    uint8_t last_shown;              // spritedisplay
    uint8_t x[players];
    uint8_t y[players];
    RomPointer player0_colours;
    uint8_t height[players];
    uint8_t nusiz[virtual_sprites];
    uint8_t score[score_digits / 2];
    uint8_t missile0_colour;
    uint8_t missile1_colour;
} ConsoleCopy;

// The order in which the kernel takes them, which is the TIA's backwards.
typedef struct {
    uint8_t ball, missile1, missile0, player1, player0;
} Placements;

typedef struct {
    uint8_t waveforms[0x1A4];
    Request request;
    ConsoleCopy console;
    RomPointer shapes[players];  // player0's is the end of the console's copy; then `playerpointers`
    RomPointer colours[virtual_sprites];
    uint8_t padding[2];

    // One entry for each scanline, except player0_shape, which is the table itself.
    _Alignas(4) uint8_t player1_shape[line_table_size];
    uint8_t player1_colour[line_table_size];
    uint8_t script_low[script_size];
    uint8_t script_high[script_size];
    uint8_t player0_shape[table_size];
    uint8_t player0_colour[line_table_size + 4];

    uint8_t playfield[playfield_columns + 1][table_size];  // the columns, then their colours

    uint8_t increments[6];  // the 6502's own
    uint8_t first_sprite_x;
    Placements placements;
    uint8_t script_arguments[2 * (virtual_sprites - 1)];
    uint8_t order[virtual_sprites];  // lasts from frame to frame
    uint8_t map_place[4];            // x and y, signed, low bytes first
    uint8_t spare[20];

    uint8_t score_colours[score_rows];
    uint8_t score_shapes[score_rows][score_digits];
    uint8_t score_spare[40];
    uint8_t background[table_size];
    uint8_t stack_and_free[0x35B];
} DisplayRam;

#define AT(member, offset) _Static_assert(offsetof(DisplayRam, member) == (offset), #member)
AT(request, 0x1A4);
AT(shapes[1], 0x1E2);
AT(player1_shape, 0x208);
AT(player1_colour, 0x2C4);
AT(script_low, 0x380);
AT(script_high, 0x3E4);
AT(player0_shape, 0x448);
AT(player0_colour, 0x548);
AT(playfield, 0x608);
AT(increments, 0xB08);
AT(first_sprite_x, 0xB0E);
AT(script_arguments, 0xB14);
AT(map_place, 0xB2D);
AT(score_colours, 0xB45);
AT(background, 0xBA5);
#undef AT
_Static_assert(sizeof(DisplayRam) == 0x1000, "display RAM is 4K");
