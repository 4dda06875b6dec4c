// Maps in the standard kernel. A window at a constant place is a `playfield:` block. Any other is clipped to the map,
// copied from the bands that it touches, and then darkened where it overhangs.
#include <fmt/core.h>

#include "compiler/features/maps/banded_display.h"
#include "compiler/features/maps/row_colours.h"
#include "compiler/features/maps/window_edges.h"
#include "compiler/features/maps/window_rows.h"
#include "compiler/targets/standard/standard_kernel.h"

namespace woodgrain::compiler::maps {
namespace {

// The routine that takes the PlaceBytes.
class WindowRoutine {
public:
    WindowRoutine(const Writer& emit, const Map& map, const RamPlayfield& playfield)
        : emit_(emit), map_(map), playfield_(playfield), place_(emit), temps_(emit) {}

    void write(std::span<const Band> bands) const {
        const ir::BlockId misses_map = emit_.out.new_block();
        const ir::BlockId filled = emit_.out.new_block();
        find_column(misses_map);
        find_row(misses_map);
        for (const Band& band : bands.first(bands.size() - 1)) {
            emit_(lda, temps_.row);
            emit_(cmp, band.height);
            emit_.skip_on(bcs, [&] {
                call_band(band);
                step_past_last_row(filled);
                emit_(lda, band.height);
                emit_(sec);
            });
            emit_(sbc, band.height);
            emit_(sta, temps_.row);
        }
        bands.size() == 1 ? copy_band_rows(emit_, map_, bands.back(), playfield_) : call_band(bands.back());
        step_past_last_row(filled);
        emit_(tax);
        clear_from_x(immediate(playfield_.size()));
        emit_.out.place(filled);
        darken_edges(emit_, map_, playfield_);
        emit_.out.leave();

        emit_.out.place(misses_map);
        emit_(ldx, 0);
        clear_from_x(immediate(playfield_.size()));
    }

private:
    void clear_from_x(const Argument& end) const {
        const ir::BlockId each_byte = emit_.out.new_block();
        emit_(lda, 0);
        emit_.out.place(each_byte);
        emit_(sta, at_x(playfield_write_port(emit_.context)));
        emit_(inx);
        emit_(cpx, end);
        emit_.out.branch(bcc, each_byte);
    }

    void miss_from(int side, ir::BlockId misses_map) const {
        if (side == longest_side) return;
        emit_(cmp, side);
        emit_.out.branch(bcs, misses_map);
    }

    // With its margin, X has nine bits. The ninth goes through the carry.
    void find_column(ir::BlockId misses_map) const {
        emit_(lda, place_.x_low);
        if (!map_.has_wide_corner) miss_from(map_.width(), misses_map);
        emit_(clc);
        emit_(adc, 4 * margin_nibbles);
        if (map_.has_wide_corner) {
            emit_(tay);
            emit_(lda, place_.x_high);
            emit_(adc, 0);
            emit_(lsr);
            emit_.out.branch(bne, misses_map);
            emit_(tya);
        }
        for (const isa::Mnemonic halve : {ror, lsr}) {
            emit_(halve);
            emit_(ror, temps_.fraction);
        }
        emit_(sta, temps_.column);
        if (!map_.has_wide_corner) return;
        compare_window_x(emit_, map_.width());
        emit_.out.branch(bcs, misses_map);
    }

    // `row` is y's low byte already, and `offset` its high one.
    void find_row(ir::BlockId misses_map) const {
        if (map_.has_wide_corner) {
            emit_(ldx, place_.y_high);
            emit_.skip_on(beq, [&] { clear_rows_above_map(misses_map); });
        } else {
            emit_(lda, 0);
            emit_(sta, temps_.offset);
        }
        emit_(lda, temps_.row);
        miss_from(map_.height(), misses_map);
    }

    void clear_rows_above_map(ir::BlockId misses_map) const {
        emit_(inx);
        emit_.out.branch(bne, misses_map);
        emit_(txa);
        emit_(sec);
        emit_(sbc, place_.y_low);
        emit_.out.branch(beq, misses_map);
        emit_(cmp, playfield_.rows);
        emit_.out.branch(bcs, misses_map);
        emit_.repeat(playfield_.shape.bytes_in_row / 2, asl);
        emit_(sta, temps_.offset);
        emit_(stx, temps_.row);
        clear_from_x(temps_.offset);
    }

    void call_band(const Band& band) const {
        emit_.out.call(emit_.routine(map_.label(fmt::format("from_row{}", band.first_row)), band.bank,
                                     [&] { copy_band_rows(emit_, map_, band, playfield_); }));
    }

    void step_past_last_row(ir::BlockId filled) const {
        emit_(lda, temps_.offset);
        emit_(cmp, playfield_.size() - playfield_.shape.bytes_in_row);
        emit_.out.branch(bcs, filled);
        emit_(adc, playfield_.shape.bytes_in_row);
        emit_(sta, temps_.offset);
    }

    const Writer& emit_;
    const Map& map_;
    const RamPlayfield& playfield_;
    const PlaceBytes place_;
    const WindowTemps temps_;
};

class StandardDisplay final : public BandedDisplay {
public:
    explicit StandardDisplay(const Analysis& analysis)
        : playfield_{PlayfieldShape::of(analysis)},
          colours_rows_(analysis.target.has("PFcolors") && !analysis.target.has("PFcolorandheight") &&
                        !analysis.target.has("backgroundchange")) {
        playfield_.rows = std::max(playfield_.shape.rows() - (is_last_row_idle(analysis) ? 1 : 0), 1);
        for_each_statement(analysis.syntax, [&](const Statement& statement) {
            const auto* picture = statement.as<ast::Picture>();
            has_colour_blocks_ |= picture != nullptr && picture->kind == ast::Picture::Kind::playfield_colours;
        });
    }

    void allocate(Analysis& analysis) override {
        for_each_statement(analysis.syntax, [&](const Statement& statement) {
            const auto* show = statement.as<ast::ShowMap>();
            if (show == nullptr || !show->corner || !analysis.target.cartridge.has_superchip) return;
            const bool is_fixed =
                exact_constant(show->corner->x, analysis.symbols) && exact_constant(show->corner->y, analysis.symbols);
            if (is_fixed || !playfield_.work_bytes.empty()) return;
            playfield_.work_bytes =
                analysis.memory.allocate({.owner = "scrolling a map",
                                          .where = show->name.span,
                                          .count = static_cast<std::size_t>(playfield_.shape.bytes_in_row),
                                          .needs_zero_page = true,
                                          .spares_letters = true});
            for (const int address : playfield_.work_bytes) analysis.memory.set_purpose(address, "scrolling a map");
        });
    }

    void check(const ast::ShowMap& written, const Window& window, Map& map) override {
        refuse_rows(written);
        shows_colours_ |= has_colours(map);
        if (!window.corner || window.corner->is_known()) return;
        map.is_scrolled = true;
        map.has_wide_corner |= window.corner->is_wide();
    }

    void show(const Writer& emit, const Map& map, const Window& window) const override {
        const Place corner = window.corner.value_or(Place());
        if (corner.is_known()) {
            const int top = corner.y.known().value_or(0);
            const int rows = window.corner ? playfield_.rows : std::min(playfield_.rows, map.height());
            emit.context.kernel->lower(
                playfield_block(map, corner.x.known().value_or(0), top, playfield_.shape.columns(), rows));
            if (has_colours(map)) point_at_colours(emit, map, playfield_.shape, top);
        } else {
            store_place(emit, corner, map.has_wide_corner);
            emit.out.call(emit.routine(map.label("window"), map.bank, [&] {
                if (has_colours(map)) point_at_colours(emit, map, playfield_.shape);
                WindowRoutine(emit, map, playfield_).write(bands_of(map));
            }));
        }
        if (has_colours(map) && has_colour_blocks_) load_top_colour(emit, playfield_.shape);
    }

    // The table of a `pfcolors:` block has no entry for the top row.
    void before_frame(const Writer& emit) const override {
        if (shows_colours_ && !has_colour_blocks_) load_top_colour(emit, playfield_.shape);
    }

private:
    bool has_colours(const Map& map) const { return colours_rows_ && !map.colours.empty(); }

    RamPlayfield playfield_;
    const bool colours_rows_;
    bool has_colour_blocks_ = false;
    bool shows_colours_ = false;
};

}  // namespace

std::unique_ptr<Display> make_standard_display(const Analysis& analysis) {
    return std::make_unique<StandardDisplay>(analysis);
}

}  // namespace woodgrain::compiler::maps
