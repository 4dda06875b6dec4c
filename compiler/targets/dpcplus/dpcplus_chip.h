// The few moves by which a program talks to the DPC+ chip. All of them spoil A.
#pragma once

#include <span>

#include "compiler/sema/value.h"

namespace woodgrain::compiler {

struct Context;

// The chip and its ARM see ROM as an offset from the start of bank 1. A label's low byte is the offset's too;
// this is the high byte, for a label in any bank.
Operand dpc_pointer_high(const Operand& label);

// Where a virtual sprite's pointers are in display RAM. `player` is from 1 to 9.
Operand dpc_shape_pointer(const Context& context, int player);
Operand dpc_colour_pointer(const Context& context, int player);

// Points a fetcher, 0 unless told, at a place in display RAM.
void point_fetcher(Context& context, const Operand& place, int fetcher = 0);
// The fetcher through which statements write these bytes of display RAM.
int fetcher_for(const Context& context, const Operand& place, int size);
// Aims that fetcher, and gives the register that stores a byte and moves on.
Argument open_display_ram(Context& context, const Operand& place, int size);

// Works out the values and stores them from `place` on. Spoils X and Y too.
void write_to_display_ram(Context& context, const Operand& place, std::span<const Value> values);
// Copies up to 255 bytes from a table in any bank.
void copy_to_display_ram(Context& context, const Operand& place, const Operand& table, int size);
void run_arm_helper(Context& context);

// The kernel must write DFxFRACINC before each picture, as nothing else clears a fetcher's fraction under every
// driver, but the registers can't be read. This makes the finished program write its increments to display RAM,
// where the kernel finds them. A program that works the fractional fetchers itself is left alone.
void keep_increments_for_kernel(Context& context);

}  // namespace woodgrain::compiler
