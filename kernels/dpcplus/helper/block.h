// The playfield is four columns of 256 rows, eight blocks to a byte. Blocks beyond the right edge do not exist.
#pragma once

enum { playfield_width = 32 };

// The TIA draws PF1 and PF2 in opposite directions, so every other column runs backwards.
static inline unsigned block_bit(unsigned x) { return x & 8U ? 1U << (x & 7U) : 0x80U >> (x & 7U); }
