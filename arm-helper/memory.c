// Reading the ROM and filling RAM.
#include "helper.h"

enum { bank_1_offset = 0xC00, flash_mask = 0x7FFF };

// A pointer that the program never set must give a wrong picture at worst, not a fault.
const uint8_t* rom_table(const RomPointer* pointer) {
    return &flash[(bank_1_offset + (pointer->high << 8U | pointer->low)) & flash_mask];
}

// Fills whole words, and at least 16 bytes. A size that is no multiple of 16 ends with an overlapping step.
void fill_words(void* start, size_t size, uint8_t value) {
    const uint32_t word = value * 0x01010101U;
    uint32_t* const last = (uint32_t*)start + size / 4 - 4;
    for (uint32_t* at = start; at < last; at += 4) at[0] = at[1] = at[2] = at[3] = word;
    last[0] = last[1] = last[2] = last[3] = word;
}
