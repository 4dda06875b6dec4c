// The ARM side of the DPC+ kernel. The 6502 leaves a request in display RAM and waits until it is done.
//
// The helper has no variables of its own: a Harmony does not clear its RAM, and runs no start-up code for us.
//
// Plotting, reading, collisions, scrolling and maps are parts that a game may leave out. Each is linked by itself, with
// its own copy of what it calls, and runs at any address.
#pragma once

#include <stdbool.h>

#include "display_ram.h"

// Puts a function at the start of its part.
#define ENTRY __attribute__((section(".text.entry")))

// The numbers and arguments are batari Basic's, since programs' assembly may use them.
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
    command_map = 36,  // our own: the map's address, and the window's last row; with 1 added, answers 1 for a lit block
} Command;

enum { plot_bits = 3, answer = 2 };

enum { coarse_positions = 11 };

enum { bank_1_offset = 0xC00 };  // in flash

// What the helper needs to know about the 6502's code. kernels/dpcplus/dpc_helper.asm puts it after the helper's bytes.
typedef struct {
    RomPointer digits;
    uint8_t last_digit;  // which stands in for any above it
    uint8_t sprite_count;
    uint16_t plain_pair, settling_pair, moving_pair, last_pair;
    uint16_t strobes[coarse_positions];
    uint16_t parts[command_map / 4];  // for each command from pfvline on: the offset in flash, plus 1 for Thumb
} KernelFacts;

// helper.ld gives these their addresses.
extern DisplayRam ram;
extern const uint8_t flash[];
extern const KernelFacts kernel;

// rom.c
const uint8_t* rom_table(const RomPointer* pointer);

// loops.S
// Fills whole words, and at least 16 bytes.
void fill_words(void* start, size_t size, uint8_t value);
// Does nothing unless `count` is positive.
void copy_rows(uint8_t* to, const uint8_t* from, int count, unsigned mask);

// sprite_order.c
void choose_sprites(void);

// position.c
typedef struct {
    uint8_t coarse;  // which of the kernel's strobes
    uint8_t fine;    // for HMP1
} MidFramePosition;

MidFramePosition mid_frame_position(unsigned x);
uint8_t frame_start_placement(unsigned x);

// score.c
void draw_score(void);

// frame.c
void prepare_frame(void);
