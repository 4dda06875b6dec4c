// Finds the program's tables in flash.
#include "helper.h"

enum { bank_1_offset = 0xC00, flash_mask = 0x7FFF };

// A pointer that the program never set must give a wrong picture at worst, not a fault.
const uint8_t* rom_table(const RomPointer* pointer) {
    return &flash[(bank_1_offset + (pointer->high << 8U | pointer->low)) & flash_mask];
}
