// The kernel indexes colours as it does the playfield, so they lie a row's bytes apart, and must not cross a page. A
// page has room for the windows of 32 top rows: a stretch. The gaps between one stretch's colours hold other stretches.
#include "compiler/features/maps/row_colours.h"

#include <algorithm>

#include "compiler/features/maps/place.h"

namespace woodgrain::compiler::maps {
namespace {

constexpr int stretch_rows = 32;

// The kernel's index for the second row is first_index().
int top_colour_index(const PlayfieldShape& shape) { return shape.first_index() - shape.bytes_in_row; }

// Gives what `pfcolortable` must hold for each stretch's first window. Each has up to `windows`.
std::vector<Operand> add_stretches(const Writer& emit, const Map& map, const PlayfieldShape& shape,
                                   const std::vector<int>& tops, int windows) {
    const auto lanes = static_cast<std::size_t>(shape.bytes_in_row);
    std::vector<Operand> pointers;
    for (std::size_t first = 0; first < tops.size(); first += lanes) {
        const std::size_t used = std::min(lanes, tops.size() - first);
        ir::Table table{.name = map.label("colours"),
                        .bank = emit.context.target.cartridge.picture_bank,
                        .use = ir::Table::Use::picture,
                        .placement = ir::Table::Placement::one_page,
                        .least_low_byte = top_colour_index(shape)};
        for (int row = 0; row < windows + shape.rows() - 1; ++row) {
            for (std::size_t lane = 0; lane < lanes; ++lane)
                table.bytes.push_back(map.colour(tops[first + std::min(lane, used - 1)] + row));
        }
        const Operand address = emit.out.add_table(std::move(table));
        for (std::size_t lane = 0; lane < used; ++lane)
            pointers.push_back(address.plus(static_cast<int>(lane) - top_colour_index(shape)));
    }
    return pointers;
}

// By the stretch in X.
Argument choose_pointer_byte(const Writer& emit, const Map& map, std::vector<Operand> pointers, bool is_high) {
    for (Operand& pointer : pointers) pointer = is_high ? pointer.high_byte() : pointer.low_byte();
    if (pointers.size() == 1) return immediate(pointers.front());
    return at_x(emit.out.add_lookup_table(map.label("stretches"), std::move(pointers)));
}

}  // namespace

void point_at_colours(const Writer& emit, const Map& map, const PlayfieldShape& shape, int top) {
    const Operand pointer = add_stretches(emit, map, shape, {top}, 1).front();
    const Operand variable = emit.context.address("pfcolortable");
    emit(lda, immediate(pointer.low_byte()));
    emit(sta, at(variable));
    emit(lda, immediate(pointer.high_byte()));
    emit(sta, at(variable.plus(1)));
}

void point_at_colours(const Writer& emit, const Map& map, const PlayfieldShape& shape) {
    const PlaceBytes place(emit);
    const Operand variable = emit.context.address("pfcolortable");
    std::vector<int> tops;
    for (int top = map.has_wide_corner ? -stretch_rows : 0; top < map.height(); top += stretch_rows)
        tops.push_back(top);
    const std::vector<Operand> pointers =
        add_stretches(emit, map, shape, tops, tops.size() > 1 ? stretch_rows : map.height());
    const ir::BlockId chosen = emit.out.new_block();
    const ir::BlockId done = emit.out.new_block();

    emit(lda, place.y_low);
    if (map.has_wide_corner) {
        emit(ldx, place.y_high);
        emit.skip_on(beq, [&] {
            emit(inx);  // to the first stretch, if it was $FF
            emit.out.branch(bne, done);
            emit(cmp, -stretch_rows);
            emit.out.branch(bcs, chosen, done);
        });
    }
    if (map.height() < longest_side) {
        emit(cmp, map.height());
        emit.out.branch(bcs, done);
    }
    if (tops.size() > 1) {
        emit.repeat(5, lsr);
        emit(tax);
        if (map.has_wide_corner) emit(inx);
    }
    emit.out.place(chosen);
    emit(lda, place.y_low);
    emit(and_, stretch_rows - 1);
    emit.repeat(shape.bytes_in_row / 2, asl);  // which clears the carry
    emit(adc, choose_pointer_byte(emit, map, pointers, false));
    emit(sta, at(variable));
    emit(lda, choose_pointer_byte(emit, map, pointers, true));
    emit(sta, at(variable.plus(1)));
    emit.out.place(done);
}

void load_top_colour(const Writer& emit, const PlayfieldShape& shape) {
    emit(ldy, top_colour_index(shape));
    emit(lda, {isa::Mode::indirect_y, emit.context.address("pfcolortable")});
    emit(sta, at(emit.context.address("COLUPF")));
}

}  // namespace woodgrain::compiler::maps
