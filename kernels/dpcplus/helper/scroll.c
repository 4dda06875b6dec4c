// pfscroll, which rotates the playfield's columns and the tables of colours.
#include "helper.h"

enum { background_table = 6 };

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

ENTRY void serve_scroll(void) {
    const int rows = ram.request.arguments[0];
    const unsigned first = ram.request.arguments[1], end = ram.request.arguments[2];
    for (unsigned table = first; table < end; ++table) {
        if (table <= playfield_columns) rotate(ram.playfield[table], rows);
        if (table == background_table) rotate(ram.background, rows);
    }
}
