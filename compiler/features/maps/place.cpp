#include "compiler/features/maps/place.h"

#include <array>

#include "compiler/codegen/pair_code.h"

namespace woodgrain::compiler::maps {
namespace {

// Plain bytes wrap round, as everywhere, so that adding 255 still steps back.
Number resolve_coordinate(const Expr& written, Resolver& resolver, bound::Statements& calls) {
    const Symbols& symbols = resolver.analysis().symbols;
    const Expr expr = resolver.work_out_held(written, calls);
    const Formats formats = formats_of(expr, symbols);
    if (formats.needs_16_bits() || formats.has_4_4 || exact_constant(expr, symbols)) return resolver.whole_number(expr);
    return Number::byte(resolver.value(expr));
}

// Leaves its low byte in X, and its high one in A.
void load_coordinate(const Writer& emit, const Number& number) {
    PairCode(emit.context).load(number.pair);
    emit(tya);
    // A word's $FF would pass for a minus sign, and any other high byte is as far off the map.
    if (number.range.most >= 0xFF00) emit.skip_on(bpl, [&] { emit(lsr); });
}

}  // namespace

Place resolve_place(const Expr& x, const Expr& y, Resolver& resolver) {
    Place place;
    place.x = resolve_coordinate(x, resolver, place.calls);
    place.y = resolve_coordinate(y, resolver, place.calls);
    return place;
}

void load_place(const Writer& emit, const Place& place) {
    emit.context.lower_steps(place.calls);
    emit.context.values.load_arguments(std::array{place.x.low_byte(), place.y.low_byte()});
}

void store_place(const Writer& emit, const Place& place, bool with_high_bytes) {
    const PlaceBytes bytes(emit);
    if (!place.is_wide()) {
        load_place(emit, place);
        emit(sta, bytes.x_low);
        emit(sty, bytes.y_low);
        if (!with_high_bytes) return;
        emit(lda, 0);
        emit(sta, bytes.x_high);
        return emit(sta, bytes.y_high);
    }
    emit.context.lower_steps(place.calls);
    // Working out y may read the temps, or spoil them, so x waits on the stack.
    load_coordinate(emit, place.x);
    emit(pha);
    emit(txa);
    emit(pha);
    load_coordinate(emit, place.y);
    emit(stx, bytes.y_low);
    emit(sta, bytes.y_high);
    emit(pla);
    emit(sta, bytes.x_low);
    emit(pla);
    emit(sta, bytes.x_high);
}

}  // namespace woodgrain::compiler::maps
