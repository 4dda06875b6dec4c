// A column and a row of a map. Either may lie beyond it on any side.
#pragma once

#include "compiler/features/maps/writer.h"
#include "compiler/sema/resolver.h"

namespace woodgrain::compiler::maps {

struct Place {
    bound::Statements calls;  // of the functions that they name
    Number x = Number::constant(0);
    Number y = Number::constant(0);

    bool is_wide() const { return !x.range.is_within(byte_range) || !y.range.is_within(byte_range); }
    bool is_known() const { return x.known() && y.known(); }
};

Place resolve_place(const Expr& x, const Expr& y, Resolver& resolver);

// Where a routine finds a place. A high byte is $FF only for a number from -256 to -1.
struct PlaceBytes {
    explicit PlaceBytes(const Writer& emit)
        : x_low(emit.temp(1)), y_low(emit.temp(2)), x_high(emit.temp(3)), y_high(emit.temp(4)) {}

    Argument x_low;
    Argument y_low;
    Argument x_high;
    Argument y_high;
};

// Leaves x in A and y in Y. It must not be wide.
void load_place(const Writer& emit, const Place& place);
// Puts it in the PlaceBytes. A wide one always has its high bytes.
void store_place(const Writer& emit, const Place& place, bool with_high_bytes);

}  // namespace woodgrain::compiler::maps
