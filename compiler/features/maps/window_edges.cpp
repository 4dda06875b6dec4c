#include "compiler/features/maps/window_edges.h"

#include "compiler/features/maps/bands.h"

namespace woodgrain::compiler::maps {
namespace {

constexpr int margin_blocks = 4 * margin_nibbles;
constexpr int masks_in_set = 9;

// The first 0 to 8 blocks of a byte, and then of a mirrored one.
Operand add_edge_masks(const Writer& emit) {
    std::vector<Operand> masks;
    for (int i = 0; i < 2 * masks_in_set; ++i) {
        const int mask = 0xFF00 >> i % masks_in_set & 0xFF;
        masks.push_back(Operand::bits(i < masks_in_set ? mask : mirrored_bits(mask)));
    }
    return emit.out.add_lookup_table("map_edges", std::move(masks));
}

// Takes up to eight from `count`, and leaves the mask of that many blocks for the playfield's byte X.
void take_edge_mask(const Writer& emit, const Argument& count) {
    emit(lda, count);
    emit(tay);
    emit(sec);
    emit(sbc, 8);
    emit.skip_on(bcc, [&] { emit(ldy, 8); });
    emit.skip_on(bcs, [&] { emit(lda, 0); });
    emit(sta, count);
    emit(txa);
    emit(lsr);
    emit.skip_on(bcc, [&] {
        emit(tya);
        emit(adc, masks_in_set - 1);  // and the carry
        emit(tay);
    });
    emit(lda, at_y(add_edge_masks(emit)));
}

// Keeps the blocks from temp5 up to temp6, a column of bytes at a time.
void write_edge_routine(const Writer& emit, const RamPlayfield& playfield, bool has_left_edge) {
    const Argument mask = emit.temp(4);
    const ir::BlockId each_column = emit.out.new_block();
    emit(ldx, 0);
    emit.out.place(each_column);
    if (has_left_edge) {
        take_edge_mask(emit, emit.temp(5));
        emit(sta, mask);
    }
    take_edge_mask(emit, emit.temp(6));
    if (has_left_edge) emit(eor, mask);  // which is part of this one
    emit(cmp, 0xFF);
    emit.skip_on(beq, [&] {
        emit(tay);
        for (int offset = 0; offset < playfield.size(); offset += playfield.shape.bytes_in_row) {
            emit(tya);
            emit(and_, at_x(emit.context.address("playfield").plus(offset)));
            emit(sta, at_x(playfield_write_port(emit.context).plus(offset)));
        }
    });
    emit(inx);
    emit(cpx, playfield.shape.bytes_in_row);
    emit.out.branch(bne, each_column);
}

}  // namespace

void compare_window_x(const Writer& emit, int x) {
    const WindowTemps temps(emit);
    if (x % 4 != 0) {
        emit(lda, temps.fraction);
        emit(cmp, (x + margin_blocks) % 4 << 6);
    }
    emit(lda, temps.column);
    emit(x % 4 != 0 ? sbc : cmp, (x + margin_blocks) / 4);
}

void darken_edges(const Writer& emit, const Map& map, const RamPlayfield& playfield) {
    const WindowTemps temps(emit);
    const Argument first_kept = emit.temp(5);
    const Argument end_of_kept = emit.temp(6);
    const ir::BlockId overhangs = emit.out.new_block();
    const ir::BlockId done = emit.out.new_block();
    // The blocks from the window's left to that column of the map, in a byte.
    const auto store_distance = [&](int x, const Argument& to) {
        emit(txa);
        emit(eor, 0xFF);
        emit(sec);
        emit(adc, x + margin_blocks);
        emit(sta, to);
    };
    const auto load_window_x = [&] {
        emit(lda, temps.column);
        for (int bit = 0; bit < 2; ++bit) {
            emit(asl, temps.fraction);
            emit(rol);
        }
        emit(tax);
    };
    if (map.has_wide_corner) {
        compare_window_x(emit, 0);
        emit.skip_on(bcs, [&] {
            load_window_x();
            store_distance(0, first_kept);
            store_distance(std::min(map.width(), margin_blocks), end_of_kept);
            emit.out.jump(overhangs);
        });
        emit(lda, 0);
        emit(sta, first_kept);
    }
    compare_window_x(emit, map.width() - playfield.shape.columns() + 1);
    emit.out.branch(bcc, done);
    load_window_x();
    store_distance(map.width(), end_of_kept);
    emit.out.place(overhangs);
    emit.out.call(emit.routine(map.has_wide_corner ? "wg_map_both_edges" : "wg_map_right_edge", emit.out.bank(),
                               [&] { write_edge_routine(emit, playfield, map.has_wide_corner); }));
    emit.out.place(done);
}

}  // namespace woodgrain::compiler::maps
