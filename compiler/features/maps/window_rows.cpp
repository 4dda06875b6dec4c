// Rows take turns. One whose window starts in a byte's high nibble is shifted left by `fraction` blocks. The next
// starts in a low nibble, so it takes the following bytes, and is shifted right by 4 less that. The byte that feeds the
// shift is in A, and the row's place in the playfield in X.
#include "compiler/features/maps/window_rows.h"

namespace woodgrain::compiler::maps {
namespace {

enum class Shift { left, right };

class RowCopier {
public:
    RowCopier(const Writer& emit, const Map& map, const Band& band, const RamPlayfield& playfield)
        : emit_(emit),
          band_(band),
          playfield_(playfield),
          width_(playfield.shape.bytes_in_row),
          temps_(emit),
          pointer_(emit, map, band, WindowTemps::pointer, temps_.row, temps_.column),
          mirror_(add_mirror_table()) {}

    void write() {
        const ir::BlockId left = emit_.out.new_block();
        const ir::BlockId right = emit_.out.new_block();
        const ir::BlockId done = emit_.out.new_block();
        find_last_row();
        choose_first_row(left, right);

        emit_.out.place(left);
        copy_row(Shift::left, done);
        emit_.out.place(right);
        copy_row(Shift::right, done);
        band_.is_indexed() ? emit_.out.branch(bcc, left, done) : pointer_.advance(band_.stride, left);
        emit_.out.place(done);
    }

private:
    Operand add_mirror_table() const {
        ir::Table table{.name = "map_mirror", .bank = emit_.out.bank(), .placement = ir::Table::Placement::one_page};
        for (int byte = 0; byte < page_size; ++byte) table.bytes.push_back(Operand::hex(mirrored_bits(byte)));
        return emit_.out.add_table(std::move(table));
    }

    void cap_at(int most) const {
        emit_(cmp, most);
        emit_.skip_on(bcc, [&] { emit_(lda, most); });
    }

    void find_last_row() const {
        emit_(lda, band_.height - 1);
        emit_(sec);
        emit_(sbc, temps_.row);
        if (band_.height > playfield_.rows) cap_at(playfield_.rows - 1);
        emit_.repeat(width_ / 2, asl);
        emit_(adc, temps_.offset);  // the shifts have cleared the carry
        cap_at(playfield_.size() - width_);
        emit_(ldx, temps_.offset);
        emit_(sta, temps_.offset);
    }

    // Without an index the pointer moves once for two rows, and the second is read this far from it.
    int second_row_distance() const { return band_.is_indexed() ? 0 : band_.stride / 2; }

    void choose_first_row(ir::BlockId left, ir::BlockId right) const {
        if (band_.is_indexed()) {
            pointer_.set_page();
            emit_(lda, temps_.row);
            emit_(eor, temps_.column);
            emit_(lsr);
            return emit_.out.branch(bcs, right, left);
        }
        pointer_.count_bytes();
        emit_.skip_on(bcc, [&] {
            pointer_.add_start(-second_row_distance());
            emit_.out.jump(right);
        });
        pointer_.add_start(0);
    }

    void copy_row(Shift way, ir::BlockId done) const {
        if (band_.is_indexed()) {
            emit_(ldy, temps_.row);
            emit_(inc, temps_.row);
            emit_(lda, temps_.column);
            emit_(lsr);  // If the column and the row's start are both odd, their halves make a byte.
            if (way == Shift::right) emit_(clc);
            pointer_.look_up();
        }
        load_row(way);
        shift_row(way);
        if (!shifts_in_place()) store_row(way);
        emit_(cpx, temps_.offset);
        emit_.out.branch(bcs, done);
        emit_(txa);
        emit_(adc, width_);
        emit_(tax);
    }

    bool shifts_in_place() const { return playfield_.work_bytes.empty(); }
    Argument in_playfield(int byte) const { return at_x(playfield_write_port(emit_.context).plus(byte)); }
    Argument shifted(int byte) const {
        if (shifts_in_place()) return in_playfield(byte);
        return at(emit_.context.checked.memory.operand(playfield_.work_bytes[static_cast<std::size_t>(byte)]));
    }

    void store_in_playfield(int byte) const {
        if (byte % 2 == 1) {
            emit_(tay);
            emit_(lda, at_y(mirror_));
        }
        emit_(sta, in_playfield(byte));
    }

    // A row that goes right takes at least one step, which is quickest while its bytes pass through A to the playfield.
    void load_row(Shift way) const {
        const int first = way == Shift::left ? 0 : second_row_distance() + 1;
        const bool takes_step = way == Shift::right && shifts_in_place();
        const auto load_feed = [&] {
            emit_(ldy, way == Shift::left ? width_ : first - 1);
            emit_(lda, pointer_.byte());
            if (takes_step) emit_(lsr);
        };
        if (takes_step) load_feed();
        for (int byte = 0; byte < width_; ++byte) {
            emit_(ldy, first + byte);
            emit_(lda, pointer_.byte());
            if (takes_step) emit_(ror);
            shifts_in_place() ? store_in_playfield(byte) : emit_(sta, shifted(byte));
        }
        load_feed();
    }

    void step(Shift way) const {
        const bool is_left = way == Shift::left;
        emit_(is_left ? asl : lsr);
        for (int i = 0; i < width_; ++i) {
            const int byte = is_left ? width_ - 1 - i : i;
            const bool is_mirrored = shifts_in_place() && byte % 2 == 1;
            emit_(is_left != is_mirrored ? rol : ror, shifted(byte));
        }
    }

    // No shift changes the overflow flag, so one `bit` serves both tests.
    void shift_row(Shift way) const {
        const bool is_left = way == Shift::left;
        emit_(bit, temps_.fraction);
        emit_.skip_on(is_left ? bpl : bmi, [&] {
            step(way);
            step(way);
        });
        emit_.skip_on(is_left ? bvc : bvs, [&] { step(way); });
    }

    void store_row(Shift way) const {
        if (way == Shift::right) emit_(lsr);
        for (int byte = 0; byte < width_; ++byte) {
            emit_(lda, shifted(byte));
            if (way == Shift::right) emit_(ror);
            store_in_playfield(byte);
        }
    }

    const Writer& emit_;
    const Band& band_;
    const RamPlayfield& playfield_;
    const int width_;
    const WindowTemps temps_;
    const BandPointer pointer_;
    const Operand mirror_;
};

}  // namespace

void copy_band_rows(const Writer& emit, const Map& map, const Band& band, const RamPlayfield& playfield) {
    RowCopier(emit, map, band, playfield).write();
}

}  // namespace woodgrain::compiler::maps
