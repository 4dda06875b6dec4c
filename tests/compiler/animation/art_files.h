// Makes the files that artists would, for tests to read.
#pragma once

#include <png.h>

#include <array>
#include <map>
#include <string>
#include <vector>

#include "compiler/assets/image.h"
#include "support/diagnostics.h"

namespace woodgrain::compiler::assets {

using Rows = std::vector<std::string>;

struct PngFormat {
    int colour_type = PNG_COLOR_TYPE_RGB_ALPHA;
    int depth = 8;
    bool is_interlaced = false;
    bool has_clear_colour = false;  // a tRNS chunk
};

// `samples` holds each pixel's channels, by rows. A palette is black and white.
inline std::string encode(int width, int height, PngFormat format, const std::vector<int>& samples) {
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(
        png, &file,
        [](png_structp to, png_bytep bytes, std::size_t size) {
            static_cast<std::string*>(png_get_io_ptr(to))->append(bytes, bytes + size);
        },
        [](png_structp) {});
    png_set_IHDR(png, info, width, height, format.depth, format.colour_type,
                 format.is_interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
    const std::array<png_color, 2> palette{{{0, 0, 0}, {255, 255, 255}}};
    if (format.colour_type == PNG_COLOR_TYPE_PALETTE) png_set_PLTE(png, info, palette.data(), 2);
    const png_byte clear = 0;
    const png_color_16 black{};
    if (format.has_clear_colour) png_set_tRNS(png, info, &clear, 1, &black);
    png_write_info(png, info);
    png_set_packing(png);
    std::vector<png_byte> bytes;
    for (const int sample : samples) {
        if (format.depth == 16) bytes.push_back(static_cast<png_byte>(sample >> 8));
        bytes.push_back(static_cast<png_byte>(sample));
    }
    std::vector<png_bytep> rows(height);
    for (int y = 0; y < height; ++y) rows[y] = &bytes[bytes.size() / height * y];
    png_write_image(png, rows.data());
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

// X is white; r, b, m and k are red, blue, magenta and black; g is light grey; and . is clear.
inline Image painted(const Rows& rows) {
    const std::map<char, Pixel> inks{{'X', Pixel::from_bytes(255, 255, 255, 255)},
                                     {'r', Pixel::from_bytes(255, 0, 0, 255)},
                                     {'b', Pixel::from_bytes(0, 0, 255, 255)},
                                     {'m', Pixel::from_bytes(255, 0, 255, 255)},
                                     {'k', Pixel::from_bytes(0, 0, 0, 255)},
                                     {'g', Pixel::from_bytes(204, 204, 204, 255)},
                                     {'.', Pixel{}}};
    Image image{static_cast<int>(rows[0].size()), static_cast<int>(rows.size()), {}};
    for (const std::string& row : rows) {
        for (const char ink : row) image.pixels.push_back(inks.at(ink));
    }
    return image;
}

inline std::string png_of(const Image& image) {
    std::vector<int> samples;
    for (const Pixel pixel : image.pixels)
        samples.insert(samples.end(), {pixel.red >> 8, pixel.green >> 8, pixel.blue >> 8, pixel.alpha >> 8});
    return encode(image.width, image.height, {}, samples);
}

inline std::string drawn(const Rows& rows) { return png_of(painted(rows)); }

// The message of the error that `read` throws, or "".
template <typename Read>
std::string refusal_of(const Read& read) {
    try {
        read();
    } catch (const InputError& error) {
        return error.diagnostic().message;
    }
    return "";
}

}  // namespace woodgrain::compiler::assets
