#include "compiler/features/maps/bands.h"

#include <algorithm>
#include <bit>

namespace woodgrain::compiler::maps {
namespace {

constexpr int largest_lone_band = 2560;
constexpr int largest_band = 1450;  // two fit in a bank, with their readers

std::string nibbles_of(const Map& map, int row) {
    std::string nibbles;
    for (int x = 0; x < map.width(); x += 4) nibbles += static_cast<char>(map.bits(x, row, 4));
    return nibbles;
}

// Finds the row among the band's nibbles, in the right half of a byte, or else adds it.
int share_row(Band& band, const std::string& row, std::size_t half) {
    std::size_t start = band.nibbles.find(row);
    while (start != std::string::npos && start % 2 != half) start = band.nibbles.find(row, start + 1);
    if (start != std::string::npos) return static_cast<int>(start);
    if (band.nibbles.size() % 2 != half) band.nibbles += '\0';
    band.nibbles += row;
    return static_cast<int>(band.nibbles.size() - row.size());
}

Band make_band(const Map& map, int first_row, int height) {
    Band plain{.first_row = first_row, .height = height, .stride = (map.width() + 3) / 4 | 1};
    Band indexed = plain;
    for (int row = 0; row < height; ++row) {
        std::string nibbles = nibbles_of(map, first_row + row);
        indexed.starts.push_back(share_row(indexed, nibbles, static_cast<std::size_t>(row % 2)));
        nibbles.resize(static_cast<std::size_t>(plain.stride));
        plain.nibbles += nibbles;
    }
    // An index is slower to read, so it must save an eighth.
    return indexed.size() * 8 <= plain.size() * 7 ? indexed : plain;
}

}  // namespace

std::vector<Band> cut_into_bands(const Map& map, bool has_banks) {
    for (int count = 1;; ++count) {
        const int height = ((map.height() + count - 1) / count + 1) / 2 * 2;
        std::vector<Band> bands;
        for (int row = 0; row < map.height(); row += height)
            bands.push_back(make_band(map, row, std::min(height, map.height() - row)));
        const int largest = std::ranges::max(bands, {}, &Band::size).size();
        if (!has_banks || largest <= (count == 1 ? largest_lone_band : largest_band)) return bands;
    }
}

BandPointer::BandPointer(const Writer& emit, const Map& map, const Band& band, int temp, Argument row, Argument column)
    : emit_(emit),
      band_(band),
      low_(emit.temp(temp)),
      high_(emit.temp(temp + 1)),
      row_(std::move(row)),
      column_(std::move(column)) {
    using enum ir::Table::Placement;
    const auto add = [&](std::string_view part, ir::Table table) {
        table.name = map.label(part);
        table.bank = band.bank;
        return emit.out.add_table(std::move(table));
    };
    const bool keeps_page = band.is_indexed() && band.fits_page();
    ir::Table blocks{.placement = keeps_page ? one_page : anywhere,
                     .least_low_byte = keeps_page ? margin_nibbles / 2 : 0};
    const std::string nibbles = band.nibbles + '\0';
    for (std::size_t i = 0; i + 1 < nibbles.size(); i += 2)
        blocks.bytes.push_back(Operand::bits(nibbles[i] * 16 + nibbles[i + 1]));
    start_ = add("blocks", std::move(blocks)).plus(-margin_nibbles / 2);

    ir::Table low_bytes{.placement = anywhere};
    ir::Table pages{.placement = anywhere};
    for (const int nibble : band.starts) {
        const Operand address = start_.plus(nibble / 2);
        low_bytes.bytes.push_back(address.low_byte());
        pages.bytes.push_back(Operand::formula("-", {address.high_byte(), start_.high_byte()}));
    }
    if (band.is_indexed()) low_bytes_ = add("rows", std::move(low_bytes));
    if (band.is_indexed() && !keeps_page) pages_ = add("pages", std::move(pages));
}

void BandPointer::aim() const {
    if (!band_.is_indexed()) {
        count_bytes();
        return add_start(0);
    }
    set_page();
    emit_(lda, row_);
    emit_(tay);
    emit_(lsr);  // an odd row starts a nibble later
    emit_(lda, column_);
    emit_(adc, 0);
    emit_(lsr);
    emit_(clc);
    look_up();
}

// row * stride + column, by doubling and adding, and then halved. The low byte is left in A.
void BandPointer::count_bytes() const {
    const auto carry_on = [&] { emit_.skip_on(bcc, [&] { emit_(inc, high_); }); };
    emit_(lda, 0);
    emit_(sta, high_);
    emit_(lda, row_);
    int most = band_.height - 1;
    for (int bit = static_cast<int>(std::bit_width(static_cast<unsigned>(band_.stride))) - 2; bit >= 0; --bit) {
        emit_(asl);
        most *= 2;
        if (most > 0xFF) emit_(rol, high_);
        if ((band_.stride >> bit & 1) == 0) continue;
        emit_(adc, row_);  // the doubling has cleared the carry
        most += band_.height - 1;
        if (most > 0xFF) carry_on();
    }
    emit_(clc);
    emit_(adc, column_);
    carry_on();
    emit_(lsr, high_);
    emit_(ror);
}

// The last step names the table, which tells the linker which bank the pointer is into.
void BandPointer::add_start(int offset) const {
    emit_(clc);
    emit_(adc, immediate(start_.plus(offset).low_byte()));
    emit_(sta, low_);
    emit_(lda, high_);
    emit_(adc, immediate(start_.plus(offset).high_byte()));
    emit_(sta, high_);
}

void BandPointer::set_page() const {
    if (!band_.fits_page()) return;
    emit_(lda, immediate(start_.high_byte()));
    emit_(sta, high_);
}

void BandPointer::look_up() const {
    emit_(adc, at_y(low_bytes_));
    emit_(sta, low_);
    if (band_.fits_page()) return;
    emit_(lda, at_y(pages_));
    emit_(adc, immediate(start_.high_byte()));
    emit_(sta, high_);
}

void BandPointer::advance(int bytes, ir::BlockId next) const {
    emit_(lda, low_);
    emit_(adc, bytes);
    emit_(sta, low_);
    emit_.out.branch(bcc, next);
    emit_(inc, high_);
    emit_.out.jump(next);
}

}  // namespace woodgrain::compiler::maps
