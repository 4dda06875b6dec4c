#include "tools/regress/snapshot.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::tools {
namespace {

Image dimmed(Image frame) {
    for (Rgb& colour : frame.palette) {
        const auto grey = static_cast<std::uint8_t>((colour.red + 2 * colour.green + colour.blue) / 10);
        colour = {grey, grey, grey};
    }
    return frame;
}

std::string name_colour(const Image& frame, const Image& saved, std::size_t at) {
    if (saved.palette.size() == frame.palette.size()) return fmt::format("${:02X}", saved.pixels[at] * 2);
    const auto found = std::ranges::find(frame.palette, saved.palette[saved.pixels[at]]);
    if (found == frame.palette.end()) return "a colour that the console does not have";
    return fmt::format("${:02X}", (found - frame.palette.begin()) * 2);
}

}  // namespace

std::optional<PictureDifference> compare_with_snapshot(const Image& frame, const Image& saved) {
    Image marked = dimmed(frame);
    const auto red = static_cast<std::uint8_t>(marked.palette.size());
    marked.palette.push_back({255, 0, 0});
    if (saved.width != frame.width || saved.height != frame.height) {
        std::ranges::fill(marked.pixels, red);
        return PictureDifference{fmt::format("the frame is {} x {}, and the saved picture is {} x {}", frame.width,
                                             frame.height, saved.width, saved.height),
                                 marked};
    }

    const bool keeps_indices = saved.palette.size() == frame.palette.size();
    for (std::size_t at = 0; at < frame.pixels.size(); ++at) {
        const std::uint8_t now = frame.pixels[at];
        const std::uint8_t then = saved.pixels[at];
        if (keeps_indices ? now != then : frame.palette[now] != saved.palette[then]) marked.pixels[at] = red;
    }
    const auto count = std::ranges::count(marked.pixels, red);
    if (count == 0) return std::nullopt;
    const auto first = static_cast<std::size_t>(std::ranges::find(marked.pixels, red) - marked.pixels.begin());
    return PictureDifference{
        fmt::format("{} at x {} on row {} is ${:02X}, and was {}",
                    count == 1 ? "the pixel" : fmt::format("{} pixels differ; the first", count), first % frame.width,
                    first / frame.width, frame.pixels[first] * 2, name_colour(frame, saved, first)),
        marked};
}

}  // namespace woodgrain::tools
