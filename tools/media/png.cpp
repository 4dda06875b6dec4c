#include "tools/media/png.h"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <stdexcept>

#include "support/diagnostics.h"

namespace woodgrain::tools {
namespace {

constexpr png_uint_32 longest_png_side = 2048;

struct PngImage : png_image {
    PngImage() : png_image{.version = PNG_IMAGE_VERSION} {}
    PngImage(const PngImage&) = delete;
    PngImage& operator=(const PngImage&) = delete;
    ~PngImage() { png_image_free(this); }
};

[[noreturn]] void refuse_png(const std::string& name, std::string_view why) {
    throw InputError(Diagnostic::about_file(name, fmt::format("cannot read this picture: {}", why)));
}

void read_indexed(PngImage& png, Image& image, const std::string& name) {
    png.format = PNG_FORMAT_RGBA_COLORMAP;  // Without alpha, libpng would merge the transparent entries.
    std::vector<std::uint8_t> colours(PNG_IMAGE_COLORMAP_SIZE(png));
    if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, colours.data()) == 0)
        refuse_png(name, png.message);
    for (std::size_t at = 0; at < 4 * png.colormap_entries; at += 4) {
        image.palette.push_back({colours[at], colours[at + 1], colours[at + 2]});
    }
    if (std::ranges::max(image.pixels) >= image.palette.size()) refuse_png(name, "a pixel is outside the palette");
}

void read_true_colour(PngImage& png, Image& image, const std::string& name) {
    png.format = PNG_FORMAT_RGB;
    std::vector<Rgb> colours(image.pixels.size());
    if (png_image_finish_read(&png, nullptr, colours.data(), 0, nullptr) == 0) refuse_png(name, png.message);
    for (std::size_t at = 0; at < colours.size(); ++at) {
        const auto index =
            static_cast<std::size_t>(std::ranges::find(image.palette, colours[at]) - image.palette.begin());
        if (index == Image::most_colours) refuse_png(name, "it has more colours than a console makes");
        if (index == image.palette.size()) image.palette.push_back(colours[at]);
        image.pixels[at] = static_cast<std::uint8_t>(index);
    }
}

}  // namespace

std::string encode_png(const Image& image) {
    PngImage png;
    png.width = static_cast<png_uint_32>(image.width);
    png.height = static_cast<png_uint_32>(image.height);
    png.format = PNG_FORMAT_RGB_COLORMAP;
    png.colormap_entries = static_cast<png_uint_32>(image.palette.size());
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, image.palette.data()) == 0) {
        throw std::runtime_error(png.message);
    }
    return bytes.substr(0, size);
}

Image decode_png(std::string_view bytes, const std::string& name) {
    PngImage png;
    if (bytes.empty()) refuse_png(name, "the file is empty");
    if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) refuse_png(name, png.message);
    if (std::max(png.width, png.height) > longest_png_side) {
        refuse_png(name, fmt::format("it is over {} pixels wide or high", longest_png_side));
    }
    Image image{static_cast<int>(png.width), static_cast<int>(png.height)};
    image.pixels.resize(std::size_t{png.width} * png.height);
    if ((png.format & PNG_FORMAT_FLAG_COLORMAP) != 0) {
        read_indexed(png, image, name);
    } else {
        read_true_colour(png, image, name);
    }
    return image;
}

}  // namespace woodgrain::tools
