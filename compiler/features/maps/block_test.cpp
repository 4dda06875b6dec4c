#include "compiler/features/maps/block_test.h"

namespace woodgrain::compiler::maps {
namespace {

// Takes x in A and y in Y. Its pointer is not the window's, which the linker would then take to reach other banks too.
void write_block_test(const Writer& emit, const Map& map, std::span<const Band> bands) {
    const Argument column = emit.temp(1);
    const Argument row = emit.temp(2);
    const ir::BlockId dark = emit.out.new_block();
    const ir::BlockId read = emit.out.new_block();
    for (const auto& [compare, side] : {std::pair(cmp, map.width()), {cpy, map.height()}}) {
        if (side == longest_side) continue;
        emit(compare, side);
        emit.out.branch(bcs, dark);
    }
    emit(tax);
    emit.repeat(2, lsr);
    emit(clc);
    emit(adc, margin_nibbles);
    emit(sta, column);
    emit(sty, row);
    emit(tya);
    emit(lsr);
    emit(txa);
    emit.skip_on(bcc, [&] { emit(eor, 4); });  // an odd row starts four bits into its byte
    emit(and_, 7);
    emit(tax);

    Argument byte;
    for (auto band = bands.rbegin(); band != bands.rend(); ++band) {
        const BandPointer pointer(emit, map, *band, 3, row, column);
        byte = pointer.byte();
        if (band->first_row == 0) {
            pointer.aim();
            break;
        }
        emit(lda, row);
        emit(sec);
        emit(sbc, band->first_row);
        emit.skip_on(bcc, [&] {
            emit(sta, row);
            pointer.aim();
            emit.out.jump(read);
        });
    }

    std::vector<Operand> masks;
    for (int mask = 0x80; mask > 0; mask /= 2) masks.push_back(Operand::bits(mask));
    emit.out.place(read);
    emit(ldy, 0);
    emit(lda, byte);
    emit(and_, at_x(emit.out.add_lookup_table("map_bits", std::move(masks))));
    emit.out.branch(beq, dark);
    emit(lda, 1);
    emit.out.leave(true);
    emit.out.place(dark);
    emit(lda, 0);
    emit.out.leave(true);
}

}  // namespace

void test_block(const Writer& emit, const Map& map, std::span<const Band> bands, const Place& place) {
    const ir::BlockId test =
        emit.routine(map.label("test"), emit.out.bank(), [&] { write_block_test(emit, map, bands); });
    if (!place.is_wide()) {
        load_place(emit, place);
        return emit.out.call(test, 1);
    }
    const PlaceBytes bytes(emit);
    store_place(emit, place, true);
    emit(ora, bytes.y_high);  // A still holds the other high byte
    emit(cmp, 1);
    emit(lda, 0);
    emit.skip_on(bcs, [&] {
        emit(lda, bytes.x_low);
        emit(ldy, bytes.y_low);
        emit.out.call(test, 1);
    });
}

}  // namespace woodgrain::compiler::maps
