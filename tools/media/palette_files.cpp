#include "tools/media/palette_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/text.h"
#include "tools/media/palette.h"
#include "tools/media/png.h"

namespace woodgrain::tools {
namespace {

constexpr int hue_count = 16;
constexpr int brightness_count = 8;

std::string palette_title(emu::Tv tv) { return tv == emu::Tv::pal ? "Atari 2600 PAL" : "Atari 2600 NTSC"; }

// Each colour is named after its value, which paint programs show as a tip.
std::string gimp_palette(emu::Tv tv) {
    std::string text = fmt::format("GIMP Palette\nName: {}\nColumns: {}\n#\n", palette_title(tv), brightness_count);
    for (int value = 0; const Rgb colour : tv_palette(tv)) {
        text += fmt::format("{:3} {:3} {:3}\t${:02X}\n", colour.red, colour.green, colour.blue, value);
        value += 2;
    }
    return text;
}

std::string jasc_palette(emu::Tv tv) {
    std::string text = fmt::format("JASC-PAL\r\n0100\r\n{}\r\n", tv_palette(tv).size());
    for (const Rgb colour : tv_palette(tv)) text += fmt::format("{} {} {}\r\n", colour.red, colour.green, colour.blue);
    return text;
}

// Room for 256 colours; then, high byte first, how many are used, and that none is transparent.
std::string adobe_colour_table(emu::Tv tv) {
    std::string bytes;
    for (const Rgb colour : tv_palette(tv))
        bytes += {static_cast<char>(colour.red), static_cast<char>(colour.green), static_cast<char>(colour.blue)};
    bytes.resize(3 * Image::most_colours);
    return bytes + std::string{'\0', static_cast<char>(tv_palette(tv).size()), '\xFF', '\xFF'};
}

// Paint.NET shows six rows of sixteen and drops the rest, so each row has every hue, and two brightnesses come last.
std::string paint_net_palette(emu::Tv tv) {
    std::string text = fmt::format("; paint.net Palette File\r\n; {}\r\n", palette_title(tv));
    for (const int brightness : {0, 2, 3, 4, 5, 7, 1, 6}) {
        for (int hue = 0; hue < hue_count; ++hue)
            text += fmt::format("FF{:06X}\r\n", tv_palette(tv)[hue * brightness_count + brightness].packed());
    }
    return text;
}

std::string hex_palette(emu::Tv tv) {
    std::string text;
    for (const Rgb colour : tv_palette(tv)) text += fmt::format("{:06x}\n", colour.packed());
    return text;
}

// A row for each hue, in swatches large enough to pick from.
std::string swatch_picture(emu::Tv tv) {
    constexpr int side = 16;
    Image image{brightness_count * side, hue_count * side, {}, {tv_palette(tv).begin(), tv_palette(tv).end()}};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x)
            image.pixels.push_back(static_cast<std::uint8_t>(y / side * brightness_count + x / side));
    }
    return encode_png(image);
}

struct PaletteFormat {
    std::string_view extension;
    std::string (*encode)(emu::Tv);
};

constexpr auto palette_formats = std::to_array<PaletteFormat>({
    {".gpl", gimp_palette},
    {".pal", jasc_palette},
    {".act", adobe_colour_table},
    {".txt", paint_net_palette},
    {".hex", hex_palette},
    {".png", swatch_picture},
});

}  // namespace

std::vector<std::string_view> palette_extensions() {
    std::vector<std::string_view> extensions(palette_formats.size());
    std::ranges::transform(palette_formats, extensions.begin(), &PaletteFormat::extension);
    return extensions;
}

std::optional<std::string> encode_palette(std::string_view file_name, emu::Tv tv) {
    for (const PaletteFormat& format : palette_formats) {
        if (to_lower(file_name).ends_with(format.extension)) return format.encode(tv);
    }
    return std::nullopt;
}

}  // namespace woodgrain::tools
