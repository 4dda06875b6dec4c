#include "compiler/features/animation/tables/packed_table.h"

#include <algorithm>
#include <array>

namespace woodgrain::compiler::animation {
namespace {

using enum isa::Mnemonic;

std::string_view label_of(Column column) {
    // clang-format off
    constexpr auto labels = std::to_array<std::string_view>({
        "speed", "dx", "dy", "picture", "picture_page", "hold", "hold_page", "sound",
        "next", "sequel",
        "animation", "first", "last", "alone", "loop", "then", "own_speed",
        "picture_lo", "picture_hi", "height", "colours_lo", "colours_hi", "part_x", "part_y", "flipx", "more_parts",
        "first_step", "last_step", "start_step", "page", "passes", "flags", "then",
    });
    // clang-format on
    static_assert(labels.size() == static_cast<std::size_t>(Column::then) + 1);
    return labels[static_cast<std::size_t>(column)];
}

Operand as_binary(int byte) { return Operand::bits(byte); }

}  // namespace

Operand add_lookup_table(Emitter& out, const std::string& name, std::vector<Operand> bytes) {
    return out.add_lookup_table("wg_animation_" + name, std::move(bytes));
}

std::vector<Operand> as_operands(std::span<const int> values) {
    std::vector<Operand> bytes;
    bytes.reserve(values.size());
    for (const int value : values) bytes.push_back(Operand::number(value & 0xFF));
    return bytes;
}

Operand PackedTable::Contents::whole_byte(std::size_t row) const {
    if (!symbols.empty()) return symbols[row];
    return shape.has_base ? base.plus(shape.values[row]).low_byte() : Operand::number(shape.values[row] & 0xFF);
}

bool PackedTable::Contents::varies() const {
    return std::ranges::adjacent_find(shape.values, std::not_equal_to{}) != shape.values.end() ||
           std::ranges::adjacent_find(symbols, std::not_equal_to{}) != symbols.end();
}

void PackedTable::add(Column column, std::vector<int> values) {
    columns_.push_back({column, {.values = std::move(values)}});
}

void PackedTable::add_flag(Column column, std::vector<int> values) {
    columns_.push_back({column, {.values = std::move(values), .is_flag = true}});
}

void PackedTable::add_offsets(Column column, Operand base, std::vector<int> offsets) {
    columns_.push_back({column, {.values = std::move(offsets), .has_base = true}, std::move(base)});
}

void PackedTable::add_symbols(Column column, std::vector<Operand> bytes) {
    columns_.push_back(
        {column, {.values = std::vector<int>(bytes.size()), .stands_alone = true}, {}, std::move(bytes)});
}

int PackedTable::pack() {
    const auto constants =
        std::stable_partition(columns_.begin(), columns_.end(), [](const Contents& c) { return c.varies(); });
    std::vector<ColumnShape> shapes;
    std::transform(columns_.begin(), constants, std::back_inserter(shapes), [](const Contents& c) { return c.shape; });
    packing_ = pack_columns(shapes);
    return packing_.cost;
}

void PackedTable::spill_into(std::span<const Bank> banks, int bytes_each) {
    for (const Bank bank : banks) {
        for (int bytes = 0, page = static_cast<int>(homes_.size()); page < pages_.count(); ++page) {
            bytes += (pages_.end_row(page) - pages_.first_row(page)) * static_cast<int>(packing_.bytes.size());
            if (bytes > bytes_each) break;
            homes_.push_back(bank);
        }
    }
}

const PackedTable::Contents& PackedTable::contents(Column column) const {
    return *std::ranges::find(columns_, column, &Contents::column);
}

bool PackedTable::has(Column column) const {
    const auto found = std::ranges::find(columns_, column, &Contents::column);
    return found != columns_.end() && (found->varies() || found->whole_byte(0).value != 0);
}

bool PackedTable::varies(Column column) const { return has(column) && contents(column).varies(); }

void PackedTable::load_byte(Emitter& out, const PackedByte& byte, const ir::Limit* limit) const {
    std::string name = name_;
    for (const BitField& field : byte) (name += '_') += label_of(columns_[field.column].column);
    std::vector<Operand> bytes;
    for (std::size_t row = 0; row < static_cast<std::size_t>(pages_.row_count()); ++row) {
        int bits = 0;
        for (const BitField& field : byte) bits |= field.encode(columns_[field.column].shape.values[row]);
        bytes.push_back(byte.size() == 1 ? columns_[byte[0].column].whole_byte(row) : as_binary(bits));
    }
    // Each page is a table of its own, so that it can go in any bank.
    const auto read = [&](int page) {
        const Operand table =
            out.add_table({.name = "wg_animation_" + name,
                           .bytes = {bytes.begin() + pages_.first_row(page), bytes.begin() + pages_.end_row(page)},
                           .bank = page < std::ssize(homes_) ? homes_[page] : out.bank(),
                           .placement = ir::Table::Placement::anywhere});
        out.emit(lda, at_y(table.plus(-pages_.first_index())));
        if (limit != nullptr) out.limit_last(*limit);
    };
    if (pages_.count() == 1) return read(0);

    out.call(out.routine("wg_animation_read_" + name, [&] {
        out.emit(lda, at(page_));
        for (int page = pages_.count() - 1; page > 0; --page) {
            const ir::BlockId lower = out.new_block();
            out.emit(cmp, immediate(page));
            out.branch(bne, lower);
            read(page);
            out.leave(true);
            out.place(lower);
        }
        read(0);
        out.leave(true);
    }));
}

void PackedTable::load(Emitter& out, Column column, const ir::Limit* limit) const {
    const Contents& wanted = contents(column);
    if (!wanted.varies()) return out.emit(lda, immediate(wanted.whole_byte(0)));
    for (const PackedByte& byte : packing_.bytes) {
        const auto field =
            std::ranges::find(byte, static_cast<std::size_t>(&wanted - columns_.data()), &BitField::column);
        if (field == byte.end()) continue;
        load_byte(out, byte, limit);
        if (byte.size() == 1) return;
        if (field->needs_mask) out.emit(and_, immediate(as_binary(field->mask)));
        if (wanted.shape.is_flag) return;
        for (int shift = std::abs(field->shift); shift > 0; --shift) out.emit(field->shift > 0 ? lsr : asl);
        if (field->bias == 0 && !wanted.shape.has_base) return;
        // After the mask, a shift has only zeroes to push into the carry.
        if (!field->needs_mask || field->shift == 0) out.emit(clc);
        out.emit(adc,
                 wanted.shape.has_base ? immediate(wanted.base.plus(field->bias).low_byte()) : immediate(field->bias));
    }
}

}  // namespace woodgrain::compiler::animation
