#include "compiler/assets/aseprite_render.h"

#include <zlib.h>

#include <algorithm>
#include <span>
#include <utility>

namespace woodgrain::compiler::assets::aseprite {
namespace {

// A small file can unpack to any size, and can link to the same cel any number of times.
constexpr std::int64_t most_pixels_drawn = 4 * most_sprite_pixels;

class Renderer {
public:
    Renderer(const Asset& asset, const Document& document) : asset_(asset), document_(document) {}

    // The members of a group, or of the whole sprite.
    Image render(const Frame& frame, std::optional<std::size_t> group) {
        Image canvas = new_image(document_.width, document_.height);
        for (const std::size_t number : drawing_order(frame, group)) {
            const Layer& layer = document_.layers[number];
            if (layer.is_group) {
                draw_over(canvas, render(frame, number), {.opacity = layer.opacity, .mode = layer.mode});
                continue;
            }
            const Cel& cel = frame.cels.at(number);
            const Placement placement{cel.x, cel.y, cel.opacity * layer.opacity, layer.mode};
            draw_over(canvas,
                      cel.tiles ? lay_tiles(cel.raster, *cel.tiles, layer, *frame.palette)
                                : decode(cel.raster, layer, *frame.palette),
                      placement);
        }
        return canvas;
    }

private:
    // A cel's z-index moves it that many layers forward, and past the cel that is there.
    std::vector<std::size_t> drawing_order(const Frame& frame, std::optional<std::size_t> group) const {
        std::vector<std::size_t> order;
        for (std::size_t number = 0; number < document_.layers.size(); ++number) {
            const Layer& layer = document_.layers[number];
            if (!layer.is_shown || (document_.composes_groups && layer.group != group)) continue;
            if (layer.is_group ? document_.composes_groups : frame.cels.contains(number)) order.push_back(number);
        }
        std::ranges::stable_sort(order, {}, [&](std::size_t number) {
            const int z_index = frame.cels.contains(number) ? frame.cels.at(number).z_index : 0;
            return std::pair(static_cast<int>(number) + z_index, z_index);
        });
        return order;
    }

    void spend(std::int64_t width, std::int64_t height) {
        if (width > most_sprite_pixels || height > most_sprite_pixels || width * height > most_sprite_pixels ||
            (pixels_drawn_ += width * height) > most_pixels_drawn)
            asset_.fail("is too large: its cels have too many pixels");
    }

    Image new_image(std::int64_t width, std::int64_t height) {
        spend(width, height);
        return Image::blank(static_cast<int>(width), static_cast<int>(height));
    }

    std::vector<std::uint8_t> unpack(const Raster& raster, int bytes_each) {
        spend(raster.width, raster.height);
        std::vector<std::uint8_t> bytes(
            static_cast<std::size_t>(std::int64_t{raster.width} * raster.height * bytes_each));
        if (bytes.empty()) return bytes;
        auto size = static_cast<uLongf>(std::min(bytes.size(), raster.data.size()));
        if (raster.is_compressed) {
            size = static_cast<uLongf>(bytes.size());
            if (uncompress(bytes.data(), &size, reinterpret_cast<const Bytef*>(raster.data.data()),
                           static_cast<uLong>(raster.data.size())) != Z_OK)
                asset_.fail("is damaged: a cel can't be unpacked");
        } else {
            std::copy_n(raster.data.begin(), size, bytes.begin());
        }
        if (size != bytes.size()) asset_.fail("is damaged: a cel has too few pixels");
        return bytes;
    }

    Pixel pixel_from(std::span<const std::uint8_t> bytes, const Layer& layer, const Palette& palette) const {
        if (document_.mode == ColourMode::rgba) return Pixel::from_bytes(bytes[0], bytes[1], bytes[2], bytes[3]);
        if (document_.mode == ColourMode::grey) return Pixel::from_bytes(bytes[0], bytes[0], bytes[0], bytes[1]);
        return bytes[0] == document_.clear_index && !layer.is_background ? Pixel{} : palette[bytes[0]];
    }

    Image decode(const Raster& raster, const Layer& layer, const Palette& palette) {
        const std::vector<std::uint8_t> bytes = unpack(raster, static_cast<int>(document_.mode));
        Image image = Image::blank(raster.width, raster.height);
        const auto stride = static_cast<std::size_t>(document_.mode);
        for (std::size_t index = 0; index < image.pixels.size(); ++index)
            image.pixels[index] = pixel_from(std::span(bytes).subspan(index * stride, stride), layer, palette);
        return image;
    }

    static Image flipped(Image tile, std::uint32_t entry, const TileFormat& format) {
        if ((entry & format.flip_diagonal_mask) != 0) tile = tile.transposed();
        Image result = tile;
        for (int y = 0; y < tile.height; ++y) {
            for (int x = 0; x < tile.width; ++x) {
                result.at(x, y) = tile.at((entry & format.flip_x_mask) != 0 ? tile.width - 1 - x : x,
                                          (entry & format.flip_y_mask) != 0 ? tile.height - 1 - y : y);
            }
        }
        return result;
    }

    Image lay_tiles(const Raster& map, const TileFormat& format, const Layer& layer, const Palette& palette) {
        const auto found = document_.tilesets.find(layer.tileset);
        if (found == document_.tilesets.end()) asset_.fail("is damaged: a tilemap has no tileset");
        const Tileset& tileset = found->second;
        if (!tileset.raster) asset_.fail("keeps its tiles in another file", "convert the tilemap to a normal layer");
        const Image tiles = decode(*tileset.raster, layer, palette);
        const int height = tileset.tile_height;
        Image image = new_image(std::int64_t{map.width} * tiles.width, std::int64_t{map.height} * height);
        const std::vector<std::uint8_t> bytes = unpack(map, format.bytes);
        for (int place = 0; place < map.width * map.height; ++place) {
            std::uint32_t entry = 0;
            for (int byte = format.bytes; byte-- > 0;) entry = entry << 8 | bytes[place * format.bytes + byte];
            const std::int64_t number = entry & format.number_mask;
            if (number >= tiles.height / height || (number == 0 && tileset.first_is_empty)) continue;
            const Image tile = tiles.cropped({0, static_cast<int>(number) * height, tiles.width, height});
            draw_over(image, flipped(tile, entry, format),
                      {.x = place % map.width * tiles.width, .y = place / map.width * height});
        }
        return image;
    }

    const Asset& asset_;
    const Document& document_;
    std::int64_t pixels_drawn_ = 0;
};

}  // namespace

std::vector<Image> render_frames(const Asset& asset, const Document& document) {
    Renderer renderer(asset, document);
    std::vector<Image> images;
    images.reserve(document.frames.size());
    for (const Frame& frame : document.frames) images.push_back(renderer.render(frame, std::nullopt));
    return images;
}

}  // namespace woodgrain::compiler::assets::aseprite
