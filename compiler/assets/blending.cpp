#include "compiler/assets/blending.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace woodgrain::compiler::assets {
namespace {

using Rgb = std::array<double, 3>;  // from 0 to 1

double fraction(std::uint16_t channel) { return channel / double{Pixel::full}; }
Rgb rgb_of(Pixel pixel) { return {fraction(pixel.red), fraction(pixel.green), fraction(pixel.blue)}; }

double capped_ratio(double part, double whole) { return part <= 0 ? 0 : part >= whole ? 1 : part / whole; }

double blend_channel(BlendMode mode, double below, double above) {
    using enum BlendMode;
    switch (mode) {
        case multiply: return below * above;
        case screen: return below + above - below * above;
        case overlay: return below <= 0.5 ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
        case hard_light: return above <= 0.5 ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
        case darken: return std::min(below, above);
        case lighten: return std::max(below, above);
        case colour_dodge: return capped_ratio(below, 1 - above);
        case colour_burn: return 1 - capped_ratio(1 - below, above);
        case soft_light: {
            const double lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : std::sqrt(below);
            return below + (2 * above - 1) * (above <= 0.5 ? below * (1 - below) : lifted - below);
        }
        case difference: return std::abs(below - above);
        case exclusion: return below + above - 2 * below * above;
        case addition: return std::min(below + above, 1.0);
        case subtract: return std::max(below - above, 0.0);
        case divide: return capped_ratio(below, above);
        default: return above;
    }
}

double luma_of(const Rgb& rgb) { return 0.3 * rgb[0] + 0.59 * rgb[1] + 0.11 * rgb[2]; }
double spread_of(const Rgb& rgb) { return std::ranges::max(rgb) - std::ranges::min(rgb); }

// A colour that takes each of these from another. It is less saturated where it would otherwise be out of range.
Rgb combine(const Rgb& hue, const Rgb& saturation, const Rgb& luminosity) {
    const double luma = luma_of(luminosity);
    double gain = spread_of(hue) > 0 ? spread_of(saturation) / spread_of(hue) : 0;
    Rgb tint = hue;
    for (double& channel : tint) {
        channel -= luma_of(hue);
        if (channel != 0) gain = std::min(gain, (channel > 0 ? 1 - luma : luma) / std::abs(channel));
    }
    return {luma + gain * tint[0], luma + gain * tint[1], luma + gain * tint[2]};
}

Rgb blend(BlendMode mode, const Rgb& below, const Rgb& above) {
    switch (mode) {
        case BlendMode::hue: return combine(above, below, below);
        case BlendMode::saturation: return combine(below, above, below);
        case BlendMode::colour: return combine(above, above, below);
        case BlendMode::luminosity: return combine(below, below, above);
        default:
            return {blend_channel(mode, below[0], above[0]), blend_channel(mode, below[1], above[1]),
                    blend_channel(mode, below[2], above[2])};
    }
}

Pixel composite(Pixel below, Pixel above, const Placement& placement) {
    const double cover = fraction(above.alpha) * placement.opacity;
    if (cover <= 0) return below;
    if (cover >= 1 && placement.mode == BlendMode::normal) return above;
    const double backing = fraction(below.alpha);
    const double alpha = cover + backing * (1 - cover);
    const Rgb under = rgb_of(below);
    const Rgb over = rgb_of(above);
    const Rgb mixed = blend(placement.mode, under, over);
    // Over a half-clear pixel, Aseprite gives the blend more weight than the W3C does.
    const double weight = backing + (1 - backing) * backing * cover;
    // Rounded to 8 bits, as paint programs do, so that pixels which look alike there are alike here.
    const auto byte = [](double value) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0, 1.0) * 255));
    };
    const auto channel = [&](std::size_t c) {
        return byte((cover * std::lerp(over[c], mixed[c], weight) + (1 - cover) * backing * under[c]) / alpha);
    };
    return Pixel::from_bytes(channel(0), channel(1), channel(2), byte(alpha));
}

}  // namespace

BlendMode blend_mode_named(std::string_view name) {
    constexpr std::array<std::string_view, 19> names{
        "normal",     "multiply",       "screen",     "overlay",    "darken",    "lighten", "color_dodge",
        "color_burn", "hard_light",     "soft_light", "difference", "exclusion", "hsl_hue", "hsl_saturation",
        "hsl_color",  "hsl_luminosity", "addition",   "subtract",   "divide"};
    for (std::size_t number = 0; number < names.size(); ++number) {
        if (names[number] == name) return static_cast<BlendMode>(number);
    }
    return BlendMode::normal;
}

void draw_over(Image& canvas, const Image& layer, const Placement& placement) {
    for (int y = std::max(placement.y, 0); y < std::min(placement.y + layer.height, canvas.height); ++y) {
        for (int x = std::max(placement.x, 0); x < std::min(placement.x + layer.width, canvas.width); ++x)
            canvas.at(x, y) = composite(canvas.at(x, y), layer.at(x - placement.x, y - placement.y), placement);
    }
}

}  // namespace woodgrain::compiler::assets
