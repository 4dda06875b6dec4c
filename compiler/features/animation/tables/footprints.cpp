#include "compiler/features/animation/tables/footprints.h"

#include <algorithm>
#include <limits>

namespace woodgrain::compiler::animation {
namespace {

struct Range {
    int least = std::numeric_limits<int>::max();
    int most = std::numeric_limits<int>::min();

    void include(int value) {
        least = std::min(least, value);
        most = std::max(most, value);
    }
    bool is_empty() const { return least > most; }
};

// Gathers pixels, each as it lies when flipped and when not.
class FootprintMaker {
public:
    FootprintMaker(const Plan& plan, const Sheet& sheet) : plan_(plan), width_(std::max(sheet.width, sprite_width)) {}

    // Of a part's picture with this many rows.
    void include(const Part& part, int column, int row, int rows) {
        const int x = part.dx + (part.flips_x ? sprite_width - 1 - column : column);
        across_[0].include(x);
        across_[1].include(width_ - 1 - x);
        for (const bool is_flipped : {false, true}) {
            const int from_top = is_flipped != part.flips_y ? rows - 1 - row : row;
            const int from_place =
                plan_.rules.y_counts_up ? -from_top : from_top - (plan_.rules.y_is_foot ? rows - 1 : 0);
            down_[is_flipped ? 1 : 0].include((is_flipped ? -part.dy : part.dy) + from_place);
        }
    }

    std::optional<Footprint> footprint() const {
        if (across_[0].is_empty()) return std::nullopt;
        const int scale = plan_.leader().scale;
        const int delay = scale > 1 ? 1 : 0;  // the TIA starts a wide sprite a pixel late
        const auto extent = [](Range range, int factor, int offset) {
            return Extent{range.least * factor + offset, std::min((range.most - range.least + 1) * factor, 0xFF)};
        };
        return Footprint{{extent(across_[0], scale, delay), extent(across_[1], scale, delay)},
                         {extent(down_[0], 1, 0), extent(down_[1], 1, 0)}};
    }

private:
    const Plan& plan_;
    int width_;
    std::array<Range, 2> across_;
    std::array<Range, 2> down_;
};

}  // namespace

std::optional<Footprint> body_of(const Plan& plan, const Actor& actor, const Animation& animation, int picture) {
    const Sheet& sheet = plan.library.sheets[animation.sheet];
    FootprintMaker maker(plan, sheet);
    for (const Part& part : std::span(animation.parts).first(std::min(animation.parts.size(), actor.sprites_each()))) {
        const Bytes& pixels = sheet.pictures[picture + part.plus][part.strip].pixels;
        const auto rows = static_cast<int>(pixels.size());
        for (int row = 0; row < rows; ++row) {
            for (int column = 0; column < sprite_width; ++column) {
                if ((pixels[row] << column & 0x80) != 0) maker.include(part, column, row, rows);
            }
        }
    }
    return maker.footprint();
}

std::optional<Footprint> box_of(const Plan& plan, const Animation& animation, const Step& step) {
    if (!step.box) return std::nullopt;
    const Sheet& sheet = plan.library.sheets[animation.sheet];
    const auto rows = static_cast<int>(sheet.pictures[step.picture][0].pixels.size());
    const auto [x, y, width, height] = *step.box;
    FootprintMaker maker(plan, sheet);
    maker.include({}, x, y, rows);
    maker.include({}, x + width - 1, y + height - 1, rows);
    return maker.footprint();
}

}  // namespace woodgrain::compiler::animation
