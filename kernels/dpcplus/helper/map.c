// `playfield NAME at x, y` and `NAME(x, y)`. compiler/features/maps/dpc_plus_display.cpp makes the tables.
#include "helper.h"

enum { rows_in_piece = 32 };

// A row is whole bytes, with its leftmost block in bit 7 of the first. A pointer of 0 is to no table.
typedef struct {
    uint8_t last_column, last_row;
    RomPointer index;  // each row's number among the stored ones
    RomPointer colours;
    RomPointer pieces[];  // of the stored rows
} Map;

static inline const uint8_t* table_at(const RomPointer* pointer) {
    return &flash[bank_1_offset + (pointer->high << 8U | pointer->low)];
}

// The 32 blocks from there, with the leftmost in the top bit.
__attribute__((noinline)) static uint32_t blocks_from(const Map* map, int x, unsigned y) {
    if (map->index.high) y = table_at(&map->index)[y];
    const unsigned row_size = map->last_column / 8U + 1;
    const uint8_t* const row = table_at(&map->pieces[y / rows_in_piece]) + y % rows_in_piece * row_size;
    const unsigned first = x >> 3, last = first + 4;  // left of the map they wrap round, and are too large as well
    uint32_t blocks = 0;
    for (unsigned byte = first; byte != last; ++byte) blocks = blocks << 8 | (byte < row_size ? row[byte] : 0);
    blocks <<= x & 7;
    return last < row_size ? blocks | row[last] << (x & 7) >> 8 : blocks;
}

// The second and the fourth byte of a row are shown from bit 0.
static inline uint32_t mirror_two_bytes(uint32_t bytes) {
    bytes = (bytes >> 4 & 0x000F000F) | (bytes & 0x000F000F) << 4;
    bytes = (bytes >> 2 & 0x00330033) | (bytes & 0x00330033) << 2;
    return (bytes >> 1 & 0x00550055) | (bytes & 0x00550055) << 1;
}

ENTRY void serve_map(void) {
    const Map* const map = (const Map*)table_at((const RomPointer*)ram.request.arguments);
    const uint8_t* const place = ram.map_place;
    const int x = (int8_t)place[1] * 256 + place[0];
    unsigned y = (int8_t)place[3] * 256 + place[2];
    if (ram.request.command != command_map) {
        ram.request.arguments[answer] = y <= map->last_row && blocks_from(map, x, y) >> 31;
        return;
    }
    // Rows beyond the map have the colour of the nearest.
    const uint8_t* const colours = map->colours.high ? table_at(&map->colours) : NULL;
    uint8_t colour = colours ? colours[(int)y < 0 ? 0 : map->last_row] : 0;
    uint8_t* to = ram.playfield[0];
    for (const uint8_t* const last = to + ram.request.arguments[2]; to <= last; ++to, ++y) {
        uint32_t blocks = 0, mirrored = 0;
        if (y <= map->last_row) {
            blocks = blocks_from(map, x, y);
            mirrored = mirror_two_bytes(blocks);
            if (colours) colour = colours[y];
        }
        to[0] = (uint8_t)(blocks >> 24);
        to[table_size] = (uint8_t)(mirrored >> 16);
        to[2 * table_size] = (uint8_t)(blocks >> 8);
        to[3 * table_size] = (uint8_t)mirrored;
        if (colours) to[4 * table_size] = colour;
    }
}
