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

// The copy fits the 476 bytes of stack that a Harmony has above the frequency table's entries.
__attribute__((noinline)) static void rotate(uint8_t* table, int rows) {
    enum { words = table_size / 4 + 1 };  // the background's table starts within a word
    const unsigned lead = (uintptr_t)table % 4;
    uint32_t copy[words];
    for (unsigned word = 0; word < words; ++word) copy[word] = ((const uint32_t*)(table - lead))[word];

    const uint8_t* const before = (const uint8_t*)copy + lead;
    copy_rows(table, before + rows, table_size - rows, 0xFF);
    copy_rows(table + table_size - rows, before, rows, 0xFF);
}

void scroll_tables(unsigned first, unsigned end, int rows) {
    for (unsigned table = first; table < end; ++table) {
        if (table <= playfield_columns) rotate(ram.playfield[table], rows);
        if (table == background_table) rotate(ram.background, rows);
    }
}
