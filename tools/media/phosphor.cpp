#include "tools/media/phosphor.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>

namespace woodgrain::tools {
namespace {

// The colours that a pixel keeps going through, if it does. Its history is newest first.
std::span<const std::uint8_t> repeating_colours(std::span<const std::uint8_t> history) {
    for (std::size_t period = 3; 2 * period <= history.size(); ++period) {
        if (std::ranges::equal(history.first(period), history.subspan(period, period))) return history.first(period);
    }
    // One return is enough for the commonest kind, so that it is steady on moving objects too.
    if (history.size() > 2 && history[0] != history[1] && history[0] == history[2]) return history.first(2);
    return {};
}

// Averages the light, which is about the square of the level.
Rgb mix_colours(std::span<const std::uint8_t> colours, const std::vector<Rgb>& palette) {
    const auto mix = [&](std::uint8_t Rgb::*channel) {
        double light = 0;
        for (const std::uint8_t colour : colours) light += palette[colour].*channel * palette[colour].*channel;
        return static_cast<std::uint8_t>(std::lround(std::sqrt(light / static_cast<double>(colours.size()))));
    };
    return {mix(&Rgb::red), mix(&Rgb::green), mix(&Rgb::blue)};
}

}  // namespace

void Phosphor::add(Image frame) {
    if (!is_empty() && frame.pixels.size() != frames_.front().pixels.size()) frames_.clear();
    if (frames_.size() == frames_remembered) frames_.pop_back();
    frames_.push_front(std::move(frame));
}

Image Phosphor::picture() const {
    Image image = frames_.front();
    std::vector<std::uint8_t> changes(image.pixels.size());
    for (const Image& frame : frames_) {
        for (std::size_t at = 0; at < changes.size(); ++at) {
            changes[at] = static_cast<std::uint8_t>(changes[at] | (frame.pixels[at] ^ image.pixels[at]));
        }
    }
    std::map<Rgb, std::uint8_t> mixes;
    std::array<std::uint8_t, frames_remembered> history{};
    for (std::size_t at = 0; at < changes.size(); ++at) {
        if (changes[at] == 0) continue;
        std::ranges::transform(frames_, history.begin(), [&](const Image& frame) { return frame.pixels[at]; });
        const auto colours = repeating_colours(std::span(history).first(frames_.size()));
        if (std::ranges::count(colours, history[0]) == std::ssize(colours)) continue;
        const auto [mix, is_new] = mixes.try_emplace(mix_colours(colours, image.palette), history[0]);
        if (is_new && image.palette.size() < Image::most_colours) {
            mix->second = static_cast<std::uint8_t>(image.palette.size());
            image.palette.push_back(mix->first);
        }
        image.pixels[at] = mix->second;
    }
    return image;
}

}  // namespace woodgrain::tools
