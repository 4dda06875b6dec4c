#include "compiler/features/animation/tables/bit_packing.h"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <optional>

namespace woodgrain::compiler::animation {
namespace {

constexpr int mask_bytes = 2;  // and #
constexpr int bias_bytes = 2;  // adc #, and usually a clc
constexpr int impossible = 1 << 20;

int shifted(int bits, int shift) { return shift >= 0 ? bits << shift : bits >> -shift; }

// Every place in a byte that the column's bits could take.
std::vector<BitField> possible_fields(const ColumnShape& shape, std::size_t column) {
    std::vector<BitField> fields;
    int fewest_bits = 8;
    for (const int bias : {0, *std::ranges::min_element(shape.values)}) {
        unsigned bits = 0;
        for (const int value : shape.values) bits |= static_cast<unsigned>(value - bias) & 0xFFU;
        if (std::popcount(bits) >= fewest_bits) continue;
        fewest_bits = std::popcount(bits);
        for (int shift = -std::countr_zero(bits); shifted(static_cast<int>(bits), shift) <= 0xFF; ++shift) {
            fields.push_back(
                {.column = column, .bias = bias, .shift = shift, .mask = shifted(static_cast<int>(bits), shift)});
        }
    }
    return fields;
}

// Finds the cheapest way to fit some columns into one byte.
class ByteFitter {
public:
    explicit ByteFitter(std::span<const ColumnShape> columns) : columns_(columns) {
        for (std::size_t column = 0; column < columns.size(); ++column) {
            choices_.push_back(columns[column].stands_alone ? std::vector<BitField>{}
                                                            : possible_fields(columns[column], column));
        }
    }

    Packing fit(unsigned members) {
        if (std::has_single_bit(members))
            return {.bytes = {{{.column = static_cast<std::size_t>(std::countr_zero(members))}}}};
        best_ = {.cost = impossible};
        place(members, 0);
        return best_;
    }

private:
    void place(unsigned waiting, int taken_bits) {
        if (waiting == 0) return weigh(taken_bits);
        const auto column = static_cast<std::size_t>(std::countr_zero(waiting));
        for (const BitField& field : choices_[column]) {
            if ((field.mask & taken_bits) != 0 || is_flag_out_of_order(field)) continue;
            fields_.push_back(field);
            place(waiting & (waiting - 1), taken_bits | field.mask);
            fields_.pop_back();
        }
    }

    // Flags cost the same in any order, so only one is tried.
    bool is_flag_out_of_order(const BitField& field) const {
        return columns_[field.column].is_flag && std::ranges::any_of(fields_, [&](const BitField& earlier) {
                   return columns_[earlier.column].is_flag && earlier.mask > field.mask;
               });
    }

    void weigh(int taken_bits) {
        int cost = 0;
        for (BitField& field : fields_) {
            const ColumnShape& shape = columns_[field.column];
            field.needs_mask = shape.is_flag || (shifted(taken_bits & ~field.mask, -field.shift) & 0xFF) != 0;
            const bool carry_is_clear = field.needs_mask && field.shift != 0;
            cost += field.needs_mask ? mask_bytes : 0;
            cost += shape.is_flag ? 0 : std::abs(field.shift);
            cost += field.bias != 0 || shape.has_base ? bias_bytes + (carry_is_clear ? 0 : 1) : 0;
        }
        if (cost < best_.cost) best_ = {.bytes = {fields_}, .cost = cost};
    }

    std::span<const ColumnShape> columns_;
    std::vector<std::vector<BitField>> choices_;
    PackedByte fields_;
    Packing best_;
};

}  // namespace

int BitField::encode(int value) const { return shifted((value - bias) & 0xFF, shift); }

// For each subset of the columns, the best packing is one byte that holds its first column, and the best of the rest.
Packing pack_columns(std::span<const ColumnShape> columns) {
    const unsigned all = (1U << columns.size()) - 1;
    const int rows = columns.empty() ? 0 : static_cast<int>(columns[0].values.size());
    ByteFitter fitter(columns);
    std::vector<Packing> in_one_byte(all + 1);
    std::vector<int> least_cost(all + 1);
    std::vector<unsigned> first_byte(all + 1);
    for (unsigned set = 1; set <= all; ++set) {
        const unsigned rest = set & (set - 1);
        in_one_byte[set] = in_one_byte[rest].cost == impossible ? in_one_byte[rest] : fitter.fit(set);
        least_cost[set] = impossible;
        for (unsigned sharers = rest;; sharers = (sharers - 1) & rest) {
            const unsigned byte = sharers | (set ^ rest);
            const int cost = rows + in_one_byte[byte].cost + least_cost[set ^ byte];
            if (cost <= least_cost[set]) {
                least_cost[set] = cost;
                first_byte[set] = byte;
            }
            if (sharers == 0) break;
        }
    }
    Packing packing{.cost = least_cost[all]};
    for (unsigned set = all; set != 0; set ^= first_byte[set])
        packing.bytes.push_back(in_one_byte[first_byte[set]].bytes[0]);
    return packing;
}

}  // namespace woodgrain::compiler::animation
