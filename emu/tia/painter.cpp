// Pixels are made sixteen at a time: first the playfield everywhere, then the few groups that hold movable objects.
#include "emu/tia/painter.h"

#include <bit>

#include "emu/cpu/inline.h"

namespace woodgrain::emu::tia {

namespace {

constexpr unsigned group_pixels = 16;
constexpr unsigned line_groups = line_pixels / group_pixels;

// For each value of `bits` bits, a run of `stretch` bytes for each bit: 0xFF where it is set.
template <std::size_t bits, std::size_t stretch>
constexpr auto byte_masks() {
    std::array<std::array<std::uint8_t, bits * stretch>, 1 << bits> table{};
    for (std::size_t value = 0; value < table.size(); ++value) {
        for (std::size_t byte = 0; byte < bits * stretch; ++byte) {
            table[value][byte] = (value >> byte / stretch & 1) != 0 ? 0xFF : 0;
        }
    }
    return table;
}
alignas(16) constexpr auto block_bytes = byte_masks<4, 4>();
alignas(16) constexpr auto pixel_bytes = byte_masks<8, 1>();

// Eight playfield blocks as 32 pixels.
constexpr auto block_bits = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t blocks = 0; blocks < table.size(); ++blocks) {
        for (unsigned pixel = 0; pixel < 32; ++pixel) table[blocks] |= (blocks >> pixel / 4 & 1) << pixel;
    }
    return table;
}();

Vector playfield_bytes(PlayfieldBlocks blocks, unsigned group) {
    return Vector::load(block_bytes[blocks >> 4 * group & 15].data());
}

// Takes the low sixteen bits.
Vector bytes_of(std::uint32_t pixels) {
    return Vector::from_halves(std::bit_cast<std::uint64_t>(pixel_bytes[pixels & 0xFF]),
                               std::bit_cast<std::uint64_t>(pixel_bytes[pixels >> 8 & 0xFF]));
}

std::uint32_t group_of(const LineMask::Words& words, unsigned group) {
    return words[LineMask::first_pixel_word + group / 2] >> group % 2 * group_pixels & 0xFFFF;
}

WOODGRAIN_INLINE void paint_playfield(std::uint8_t* row, unsigned first_group, unsigned end_group,
                                      PlayfieldBlocks blocks, const Palette& palette) {
    const bool scoring = palette.priority == Priority::score;
    const Vector background = Vector::of_bytes(palette.background);
    const Vector left = Vector::of_bytes(scoring ? palette.player[0] : palette.playfield);
    const Vector right = Vector::of_bytes(scoring ? palette.player[1] : palette.playfield);
#pragma GCC unroll 10
    for (unsigned group = first_group; group < end_group; ++group) {
        const Vector ink = group < line_groups / 2 ? left : right;
        select(playfield_bytes(blocks, group), ink, background).store(row + group * group_pixels);
    }
}

// Draws one colour's objects over the row, except where `playfield_above` covers them.
void paint_layer(std::uint8_t* row, unsigned groups, const LineMask& mask, std::uint8_t colour,
                 PlayfieldBlocks playfield_above) {
    const LineMask::Words words = mask.words();
    const Vector ink = Vector::of_bytes(colour);
    for (groups &= mask.occupied_halves() >> 2 * LineMask::first_pixel_word; groups != 0; groups &= groups - 1) {
        const auto group = static_cast<unsigned>(std::countr_zero(groups));
        std::uint8_t* const pixels = row + group * group_pixels;
        const Vector shown = bytes_of(group_of(words, group)) & playfield_bytes(~playfield_above, group);
        select(shown, ink, Vector::load(pixels)).store(pixels);
    }
}

void paint_objects(std::uint8_t* row, unsigned groups, const Scene& scene, const Palette& palette) {
    const ObjectMasks& masks = scene.masks;
    const auto paint_side = [&](Object player, Object missile, PlayfieldBlocks playfield_above) {
        if ((scene.lit & (1U << player | 1U << missile)) == 0) return;
        paint_layer(row, groups, masks[player] | masks[missile], palette.player[player], playfield_above);
    };
    const auto paint_ball = [&] {
        if ((scene.lit & 1U << ball) != 0) paint_layer(row, groups, masks[ball], palette.playfield, scene.playfield);
    };
    const bool playfield_first = palette.priority == Priority::playfield_first;
    if (!playfield_first) paint_ball();
    paint_side(player1, missile1, palette.priority == Priority::players_first ? 0 : scene.playfield);
    paint_side(player0, missile0, playfield_first ? scene.playfield : 0);
    if (playfield_first) paint_ball();
}

WOODGRAIN_INLINE void paint_groups(std::uint8_t* row, unsigned first, unsigned end, const Scene& scene,
                                   const Palette& palette) {
    if (palette.blanked) {
        for (unsigned group = first; group < end; ++group) Vector().store(row + group * group_pixels);
        return;
    }
    paint_playfield(row, first, end, scene.playfield, palette);
    if (scene.lit != 0) paint_objects(row, (1U << end) - (1U << first), scene, palette);
}

LineMask playfield_mask(PlayfieldBlocks blocks) {
    const auto word = [&](int index) { return block_bits[blocks >> 8 * index & 0xFF]; };
    return LineMask::of_pixels(word(0), word(1), word(2), word(3), word(4));
}

}  // namespace

void paint(std::uint8_t* row, int first, int end, const Scene& scene, const Palette& palette) {
    if (first == 0 && end == line_pixels) {
        paint_groups(row, 0, line_groups, scene, palette);
        return;
    }
    const unsigned first_group = static_cast<unsigned>(first) / group_pixels;
    const unsigned last_group = static_cast<unsigned>(end - 1) / group_pixels;
    std::uint8_t* const left = row + first_group * group_pixels;
    std::uint8_t* const right = row + last_group * group_pixels;
    const Vector old_left = Vector::load(left);
    const Vector old_right = Vector::load(right);
    paint_groups(row, first_group, last_group + 1, scene, palette);
    select(bytes_of(~0U << static_cast<unsigned>(first) % group_pixels), Vector::load(left), old_left).store(left);
    select(bytes_of(~1U << static_cast<unsigned>(end - 1) % group_pixels), old_right, Vector::load(right)).store(right);
}

Collisions collide(const Scene& scene, const LineMask& clocks) {
    const LineMask playfield_pixels = playfield_mask(scene.playfield);
    LineMask covered = playfield_pixels;
    LineMask overlaps;
#pragma GCC unroll 5
    for (const LineMask& mask : scene.masks) {
        overlaps |= covered & mask;
        covered |= mask;
    }
    if (!(overlaps & clocks).any()) return 0;

    unsigned latches = 0;
#pragma GCC unroll 15
    for (const CollisionLatch& latch : collision_latches) {
        const LineMask& second = latch.second == playfield ? playfield_pixels : scene.masks[latch.second];
        if ((scene.lit >> latch.first & 1) != 0 && (scene.masks[latch.first] & second & clocks).any()) {
            latches |= 1U << latch.bit;
        }
    }
    return static_cast<Collisions>(latches);
}

}  // namespace woodgrain::emu::tia
