// pfread.
#include "block.h"
#include "helper.h"

ENTRY void serve_read(void) {
    const unsigned x = ram.request.arguments[0], y = ram.request.arguments[1];
    ram.request.arguments[answer] = x >= playfield_width || !(ram.playfield[x / 8][y] & block_bit(x));
}
