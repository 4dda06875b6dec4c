#include "tools/media/gif.h"

#include <cgif.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <optional>
#include <stdexcept>

namespace woodgrain::tools {
namespace {

constexpr long shortest_delay = 3;
constexpr long longest_delay = 60'000;
constexpr std::size_t most_gif_colours = 255;   // cgif needs one more index, for "unchanged"
constexpr std::size_t gif_palette_offset = 13;  // after the signature and the screen descriptor

int append_gif_bytes(void* file, const std::uint8_t* data, std::size_t size) {
    static_cast<std::string*>(file)->append(reinterpret_cast<const char*>(data), size);
    return 0;
}

int colour_distance(Rgb a, Rgb b) {
    const auto squared = [](int difference) { return difference * difference; };
    return squared(a.red - b.red) + squared(a.green - b.green) + squared(a.blue - b.blue);
}

}  // namespace

GifWriter::GifWriter() : gif_(nullptr, cgif_close) {}

void GifWriter::add(const Image& frame, double seconds_shown) {
    const long held_for = std::lround(seconds_ * 100) - held_since_;
    if (held_.pixels.empty()) {
        held_ = in_shared_palette(frame);
    } else if (held_for >= shortest_delay) {
        Image next = in_shared_palette(frame);
        if (next.pixels != held_.pixels || held_for >= longest_delay) {
            write_held_frame();
            held_ = std::move(next);
        }
    }
    seconds_ += seconds_shown;
}

Image GifWriter::in_shared_palette(const Image& frame) {
    std::array<std::optional<std::uint8_t>, Image::most_colours> shared;
    Image image{frame.width, frame.height, frame.pixels};
    for (std::uint8_t& pixel : image.pixels) {
        std::optional<std::uint8_t>& index = shared[pixel];
        if (!index) index = shared_index(frame.palette[pixel]);
        pixel = *index;
    }
    return image;
}

std::uint8_t GifWriter::shared_index(Rgb colour) {
    if (palette_.size() < most_gif_colours && std::ranges::count(palette_, colour) == 0) palette_.push_back(colour);
    const auto nearest =
        std::ranges::min_element(palette_, {}, [&](Rgb known) { return colour_distance(known, colour); });
    return static_cast<std::uint8_t>(nearest - palette_.begin());
}

// The colours are not all known until the end, so the file starts with distinct stand-ins.
void GifWriter::open(int width, int height) {
    std::array<std::uint8_t, 3 * most_gif_colours> greys{};
    for (std::size_t at = 0; at < greys.size(); ++at) greys[at] = static_cast<std::uint8_t>(at / 3);
    CGIF_Config config{};
    config.pGlobalPalette = greys.data();
    config.numGlobalPaletteEntries = most_gif_colours;
    config.attrFlags = CGIF_ATTR_IS_ANIMATED;
    config.width = static_cast<std::uint16_t>(width);
    config.height = static_cast<std::uint16_t>(height);
    config.pWriteFn = append_gif_bytes;
    config.pContext = &bytes_;
    gif_.reset(cgif_newgif(&config));
    if (!gif_) throw std::runtime_error("cgif could not start a GIF");
}

void GifWriter::write_held_frame() {
    Image screen = at_tv_proportions(held_, gif_rows_per_scanline);
    if (!gif_) open(screen.width, screen.height);
    const long delay = std::max(std::lround(seconds_ * 100) - held_since_, shortest_delay);
    CGIF_FrameConfig config{};
    config.pImageData = screen.pixels.data();
    config.genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW;
    config.delay = static_cast<std::uint16_t>(delay);
    if (cgif_addframe(gif_.get(), &config) != CGIF_OK) throw std::runtime_error("cgif could not add a frame");
    held_since_ += delay;
}

std::string GifWriter::finish() {
    write_held_frame();
    if (cgif_close(gif_.release()) != CGIF_OK) throw std::runtime_error("cgif could not finish a GIF");
    std::memcpy(&bytes_[gif_palette_offset], palette_.data(), palette_.size() * sizeof(Rgb));
    return std::move(bytes_);
}

}  // namespace woodgrain::tools
