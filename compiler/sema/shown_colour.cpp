#include "compiler/sema/shown_colour.h"

#include <algorithm>
#include <array>

#include "support/colour_matching.h"

namespace woodgrain::compiler {
namespace {

using ColourMap = std::array<std::uint8_t, std::tuple_size_v<TvColours>>;

ColourMap nearest_colours(bool on_pal) {
    ColourMap nearest{};
    std::ranges::transform(tv_colours(!on_pal), nearest.begin(),
                           [&](TvColour colour) { return nearest_tv_colour(colour, on_pal); });
    return nearest;
}

// By a colour value >> 1.
const ColourMap& colour_map(const Target& target) {
    static const ColourMap to_pal = nearest_colours(true);
    static const ColourMap to_ntsc = nearest_colours(false);
    return target.is_pal ? to_pal : to_ntsc;
}

}  // namespace

std::uint8_t shown_colour(const Target& target, int written) {
    const auto byte = static_cast<std::uint8_t>(written);
    return target.converts_colours() ? colour_map(target)[byte / 2] : byte;
}

Operand shown_colour(const Target& target, const Operand& written) {
    return target.converts_colours() && written.value ? Operand::hex(shown_colour(target, *written.value)) : written;
}

Value shown_colour(const Target& target, Value written) {
    if (!target.converts_colours()) return written;
    if (written.known()) return Value::constant(shown_colour(target, written.operand));
    Helper table{.name = target.is_pal ? "wg_pal_colours" : "wg_ntsc_colours"};
    for (const std::uint8_t colour : colour_map(target)) table.table.push_back(Operand::hex(colour));
    return Value::look_up(std::move(table),
                          Value::arithmetic(Operator::divide, std::move(written), Value::constant(2)));
}

std::vector<assets::Picture> with_shown_colours(const Target& target, std::vector<assets::Picture> pictures) {
    for (assets::Picture& picture : pictures) {
        for (assets::Strip& strip : picture) {
            for (std::uint8_t& colour : strip.colours) colour = shown_colour(target, colour);
        }
    }
    return pictures;
}

}  // namespace woodgrain::compiler
