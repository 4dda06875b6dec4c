#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "compiler/features/animation/tables/bit_packing.h"
#include "compiler/features/animation/tables/picture_store.h"

namespace woodgrain::compiler::animation {
namespace {

ColumnShape cycling(std::vector<int> values, std::size_t rows) {
    ColumnShape shape;
    for (std::size_t row = 0; row < rows; ++row) shape.values.push_back(values[row % values.size()]);
    return shape;
}

// As the engine's instructions would.
int unpack(const BitField& field, int byte) {
    if (field.needs_mask) byte &= field.mask;
    return ((field.shift >= 0 ? byte >> field.shift : byte << -field.shift) + field.bias) & 0xFF;
}

TEST(BitPacking, SharesAByteOnlyWhenTheRowsPayForTheUnpacking) {
    const auto bytes_for = [](std::size_t rows) {
        return pack_columns(std::array{cycling({-2, 3}, rows), cycling({0, 8, 88}, rows)}).bytes.size();
    };
    EXPECT_EQ(bytes_for(3), 2);
    EXPECT_EQ(bytes_for(30), 1);
}

TEST(BitPacking, FitsOneColumnIntoTheGapOfAnother) {
    const Packing packing = pack_columns(std::array{cycling({0x80, 0x07, 0}, 40), cycling({0x08, 0x70, 0}, 40)});
    EXPECT_EQ(packing.cost, 40 + 2 + 2);
}

TEST(BitPacking, GivesEveryValueBack) {
    std::mt19937 random(1);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    for (int round = 0; round < 200; ++round) {
        std::vector<ColumnShape> columns(1 + below(7));
        for (ColumnShape& column : columns) {
            const int least = below(2) * (below(200) - 128);
            const int stride = 1 << below(3);
            const int count = 2 << below(4);
            column.values = {least, least + stride};
            for (int row = 0; row < 40; ++row) column.values.push_back(least + stride * below(count));
        }
        std::size_t placed = 0;
        for (const PackedByte& fields : pack_columns(columns).bytes) {
            placed += fields.size();
            for (std::size_t row = 0; row < columns[0].values.size(); ++row) {
                int byte = 0;
                for (const BitField& field : fields) byte |= field.encode(columns[field.column].values[row]);
                for (const BitField& field : fields)
                    ASSERT_EQ(unpack(field, byte), columns[field.column].values[row] & 0xFF);
            }
        }
        EXPECT_EQ(placed, columns.size());
    }
}

TEST(OverlappingPictures, ShareTheirEndsAndSwallowThoseWithin) {
    EXPECT_EQ(overlap_runs({{3, 4, 5}, {1, 2, 3, 4}, {2, 3}}), (Bytes{1, 2, 3, 4, 5}));
    EXPECT_EQ(overlap_runs({{1, 2}, {3}}), (Bytes{1, 2, 3}));
}

}  // namespace
}  // namespace woodgrain::compiler::animation
