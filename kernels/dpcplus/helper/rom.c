// Finds the program's tables in flash.
#include "helper.h"

// The graphics bank may take in all but the last page of the frequency table.
enum { banks_size = 0x7300 };

// A pointer beyond the last bank must give a wrong picture at worst, not a fault.
const uint8_t* rom_table(const RomPointer* pointer) {
    const unsigned offset = pointer->high << 8U | pointer->low;
    return &flash[bank_1_offset + (offset < banks_size ? offset : 0)];
}
