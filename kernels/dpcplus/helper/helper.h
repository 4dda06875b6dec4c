// The ARM side of the DPC+ kernel. The 6502 leaves a request in display RAM and waits until it is done.
//
// The helper has no variables of its own: a Harmony does not clear its RAM, and runs no start-up code for us.
#pragma once

#include <stdbool.h>

#include "display_ram.h"

enum { coarse_positions = 11 };

// What the helper needs to know about the 6502's code. kernels/dpcplus/dpc_helper.asm puts it after the helper's bytes.
typedef struct {
    RomPointer digits;
    uint8_t last_digit;  // which stands in for any above it
    uint8_t sprite_count;
    uint16_t plain_pair, settling_pair, moving_pair, last_pair;
    uint16_t strobes[coarse_positions];
} KernelFacts;

// helper.ld gives these their addresses.
extern DisplayRam ram;
extern const uint8_t flash[];
extern const KernelFacts kernel;

typedef enum { plot_on, plot_off, plot_flip } Plot;

// rom.c
const uint8_t* rom_table(const RomPointer* pointer);

// loops.S
// Fills whole words, and at least 16 bytes.
void fill_words(void* start, size_t size, uint8_t value);
// Does nothing unless `count` is positive.
void copy_rows(uint8_t* to, const uint8_t* from, int count, unsigned mask);

// playfield.c
void plot_rectangle(unsigned left, unsigned right, unsigned top, unsigned bottom, Plot plot);
bool block_is_lit(unsigned x, unsigned y);
void scroll_tables(unsigned first, unsigned end, int rows);

// sprite_order.c
void choose_sprites(void);

// collision.c
bool players_touch(unsigned first, unsigned second);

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
