#include "emu/media/phosphor.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace woodgrain::emu {
namespace {

// Averages the light, which is about the square of the level.
std::uint8_t mix_levels(int a, int b) { return static_cast<std::uint8_t>(std::lround(std::sqrt((a * a + b * b) / 2.0))); }

Rgb mix_colours(Rgb a, Rgb b) {
    return {mix_levels(a.red, b.red), mix_levels(a.green, b.green), mix_levels(a.blue, b.blue)};
}

}  // namespace

void Phosphor::add(Image frame) {
    two_before_ = std::exchange(one_before_, std::move(newest_.pixels));
    newest_ = std::move(frame);
}

Image Phosphor::picture() const {
    Image image = newest_;
    if (one_before_.size() != image.pixels.size() || two_before_.size() != image.pixels.size()) return image;
    std::map<std::pair<std::uint8_t, std::uint8_t>, std::uint8_t> mixes;
    for (std::size_t at = 0; at < image.pixels.size(); ++at) {
        const std::uint8_t now = image.pixels[at];
        const std::uint8_t before = one_before_[at];
        if (now == before || now != two_before_[at]) continue;
        const auto [mix, is_new] = mixes.try_emplace(std::minmax(now, before), now);
        if (is_new && image.palette.size() < Image::most_colours) {
            mix->second = static_cast<std::uint8_t>(image.palette.size());
            image.palette.push_back(mix_colours(image.palette[now], image.palette[before]));
        }
        image.pixels[at] = mix->second;
    }
    return image;
}

}  // namespace woodgrain::emu
