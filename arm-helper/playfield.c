// The playfield is four columns of 256 rows, eight blocks to a byte. Blocks beyond the right edge do not exist.
#include "helper.h"

enum { playfield_width = 32, background_table = 6 };

// The TIA draws PF1 and PF2 in opposite directions, so every other column runs backwards.
static unsigned block_bit(unsigned x) { return x & 8U ? 1U << (x & 7U) : 0x80U >> (x & 7U); }

void plot_rectangle(unsigned left, unsigned right, unsigned top, unsigned bottom, Plot plot) {
    for (unsigned x = left; x <= right && x < playfield_width; ++x) {
        const unsigned bit = block_bit(x);
        const unsigned cleared = plot == plot_flip ? 0 : bit;
        const unsigned toggled = plot == plot_off ? 0 : bit;
        uint8_t* const column = ram.playfield[x / 8];
        for (unsigned y = top; y <= bottom; ++y) column[y] = (uint8_t)((column[y] & ~cleared) ^ toggled);
    }
}

bool block_is_lit(unsigned x, unsigned y) { return x < playfield_width && ram.playfield[x / 8][y] & block_bit(x); }

// Follows each cycle of the rotation, so that every byte moves once and no buffer is needed.
__attribute__((noinline)) static void rotate(uint8_t* table, unsigned rows) {
    const unsigned cycles = rows & -rows;  // the greatest common divisor of rows and 256
    for (unsigned start = 0; start < cycles; ++start) {
        const uint8_t first = table[start];
        unsigned to = start;
        for (unsigned from = (to + rows) % table_size; from != start; from = (from + rows) % table_size) {
            table[to] = table[from];
            to = from;
        }
        table[to] = first;
    }
}

void scroll_tables(unsigned first, unsigned end, unsigned rows) {
    for (unsigned table = first; table < end; ++table) {
        if (table <= playfield_columns) rotate(ram.playfield[table], rows);
        if (table == background_table) rotate(ram.background, rows);
    }
}
