// Maps in the multisprite kernel, which draws from ROM. Each X that is shown has its own two columns of bytes, bottom
// row first, with a screen of dark rows below. Showing a window only points the kernel at its lowest row.
#include <algorithm>

#include "compiler/features/maps/banded_display.h"

namespace woodgrain::compiler::maps {
namespace {

constexpr int half_screen_blocks = 16;

// The lines that the kernel draws, counted from the bottom.
struct ScreenUnits {
    explicit ScreenUnits(const CheckedProgram& checked) {
        if (checked.address_of("screenheight") == 0) return;
        top = checked.address_of("screenheight");
        end = top > 80 && top != 84 ? top - 80 : 0;
    }

    int top = 88;
    int end = 0;
};

// The most that the screen can show, by the values that the program gives `pfheight`.
int most_screen_rows(const CheckedProgram& checked, int writes_of_pfheight) {
    int least = 15;
    for_each_statement(checked.statements, [&](const bound::Statement& statement) {
        const auto* assignment = statement.as<bound::Assign>();
        if (assignment == nullptr || assignment->place.operand.value != checked.address_of("pfheight")) return;
        const int height = assignment->value.known().value_or(0);
        least = std::min(least, ((height + 1) ^ height) / 2);  // only its lowest run of ones counts
        --writes_of_pfheight;
    });
    if (writes_of_pfheight > 0 || checked.assembly_words.contains("pfheight")) least = 0;
    return (ScreenUnits(checked).top - 1) / (least + 1) + 1;
}

Operand add_map_column(const Writer& emit, const Map& map, int x, bool is_inner, int top, int bottom) {
    ir::Table table{.name = map.label(is_inner ? "PF2" : "PF1"),
                    .bank = emit.context.target.cartridge.picture_bank,
                    .use = ir::Table::Use::picture,
                    .placement = ir::Table::Placement::one_page};
    for (int row = bottom; row >= top; --row)
        table.bytes.push_back(Operand::bits(is_inner ? mirrored_bits(map.bits(x + 8, row, 8)) : map.bits(x, row, 8)));
    return emit.out.add_table(std::move(table));
}

// Leaves the number of rows on the screen, less one, in `count`.
void count_screen_rows(const Writer& emit, const Argument& count) {
    const ScreenUnits units(emit.context.checked);
    const Argument height = at(emit.context.address("pfheight"));
    if (units.end > 0) {
        emit(lda, height);
        emit(and_, units.end);
        emit(clc);
        emit(adc, units.top - units.end - 1);
    } else {
        emit(lda, units.top - 1);
    }
    emit(sta, count);
    emit(lda, height);
    const ir::BlockId halve = emit.out.new_block();
    emit.out.place(halve);
    emit(lsr);
    emit.skip_on(bcc, [&] {
        emit(lsr, count);
        emit.out.jump(halve);
    });
}

// Turns y in the PlaceBytes into the screen's lowest row. A window that misses the map is the one just below it.
void find_lowest_row(const Writer& emit, const Map& map, int screen_rows) {
    const PlaceBytes place(emit);
    const ir::BlockId misses_map = emit.out.new_block();
    const ir::BlockId clipped = emit.out.new_block();
    emit(lda, place.y_low);
    emit(ldx, place.y_high);
    if (map.has_wide_corner) {
        emit.skip_on(beq, [&] {
            emit(inx);
            emit.out.branch(bne, misses_map);
            emit(cmp, -screen_rows);
            emit.out.branch(bcs, clipped, misses_map);
        });
    }
    emit(cmp, map.height() - 1);
    emit.out.branch(bcc, clipped);
    emit.out.branch(beq, clipped, misses_map);
    emit.out.place(misses_map);
    emit(lda, map.height());
    emit(sta, place.y_low);
    emit(lda, map.height() >> 8);
    emit(sta, place.y_high);
    emit.out.place(clipped);
    count_screen_rows(emit, place.x_low);
    emit(lda, place.y_low);
    emit(clc);
    emit(adc, place.x_low);
    emit(sta, place.y_low);
    emit.skip_on(bcc, [&] { emit(inc, place.y_high); });
}

class MultispriteDisplay final : public BandedDisplay {
public:
    void allocate(Analysis& analysis) override {
        for (const Reference& reference : analysis.references) {
            const bool is_pfheight =
                analysis.symbols[reference.symbol].operand.value == analysis.address_of("pfheight");
            if (is_pfheight && reference.use == Reference::Use::write) ++writes_of_pfheight_;
        }
    }

    void check(const ast::ShowMap& written, const Window& window, Map& map) override {
        refuse_rows(written);
        if (!written.corner || !window.corner) return;
        if (!window.corner->x.known()) {
            throw InputError(written.corner->x.span, "in the multisprite kernel a window's X must be a constant",
                             "its playfield is in ROM; the standard and DPC+ kernels scroll sideways");
        }
        map.has_wide_corner |= !window.corner->y.range.is_within(byte_range);
    }

    void show(const Writer& emit, const Map& map, const Window& window) const override {
        const int screen_rows = most_screen_rows(emit.context.checked, writes_of_pfheight_);
        window.corner ? show_window(emit, map, *window.corner, screen_rows) : show_whole(emit, map, screen_rows);
    }

private:
    static Operand pointer(const Writer& emit, bool is_inner) {
        return emit.context.address(is_inner ? "PF2pointer" : "PF1pointer");
    }

    // As of a `playfield:` block, the last 16 of a row's first 32 blocks count.
    static void show_whole(const Writer& emit, const Map& map, int screen_rows) {
        const int x = std::min(map.width(), 2 * half_screen_blocks) - half_screen_blocks;
        for (const bool is_inner : {false, true}) {
            const Operand column =
                add_map_column(emit, map, x, is_inner, std::min(map.height() - screen_rows, 0), map.height() - 1);
            emit(lda, immediate(column.low_byte()));
            emit(sta, at(pointer(emit, is_inner)));
            emit(lda, immediate(column.high_byte()));
            emit(sta, at(pointer(emit, is_inner).plus(1)));
        }
    }

    static void show_window(const Writer& emit, const Map& map, Place corner, int screen_rows) {
        const int x = std::exchange(corner.x, Number::constant(0)).known().value_or(0);
        const int bottom = map.height() + screen_rows - 1;
        const PlaceBytes place(emit);
        store_place(emit, corner, true);
        emit.out.call(
            emit.routine(map.label("window"), emit.out.bank(), [&] { find_lowest_row(emit, map, screen_rows); }));
        for (const bool is_inner : {false, true}) {
            const Operand row_0 =
                add_map_column(emit, map, x, is_inner, map.has_wide_corner ? -screen_rows : 0, bottom).plus(bottom);
            emit(sec);
            emit(lda, immediate(row_0.low_byte()));
            emit(sbc, place.y_low);
            emit(sta, at(pointer(emit, is_inner)));
            emit(lda, immediate(row_0.high_byte()));
            emit(sbc, place.y_high);
            emit(sta, at(pointer(emit, is_inner).plus(1)));
        }
    }

    int writes_of_pfheight_ = 0;
};

}  // namespace

std::unique_ptr<Display> make_multisprite_display() { return std::make_unique<MultispriteDisplay>(); }

}  // namespace woodgrain::compiler::maps
