#include "compiler/assets/aseprite_file.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler::assets::aseprite {
namespace {

constexpr int most_layers = 1024;
constexpr int deepest_group = 32;
constexpr int most_tags = 1024;
constexpr std::uint32_t palette_size = 256;  // all that an indexed pixel can reach

// Reads little-endian fields from a part of the file, and never beyond it.
class Fields {
public:
    Fields(const Asset& asset, std::string_view bytes) : asset_(asset), rest_(bytes) {}

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) fail("a part of it ends too soon");
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }
    std::string_view take_rest() { return take(rest_.size()); }

    std::uint8_t byte() { return static_cast<std::uint8_t>(take(1)[0]); }
    int word() {
        const int low = byte();
        return low | byte() << 8;
    }
    int signed_word() { return static_cast<std::int16_t>(word()); }
    std::uint32_t dword() {
        const auto low = static_cast<std::uint32_t>(word());
        return low | static_cast<std::uint32_t>(word()) << 16;
    }
    double opacity() { return byte() / 255.0; }
    std::string_view string() { return take(static_cast<std::size_t>(word())); }

    // A frame or a chunk, which starts with a size that counts itself.
    Fields block() {
        const std::uint32_t size = dword();
        if (size < sizeof size) fail("a part of it has no size");
        return {asset_, take(size - sizeof size)};
    }

    [[noreturn]] void fail(std::string_view problem) const {
        asset_.fail(fmt::format("is damaged at byte {}: {}", rest_.data() - asset_.bytes.data(), problem));
    }

private:
    const Asset& asset_;
    std::string_view rest_;
};

class DocumentParser {
public:
    explicit DocumentParser(const Asset& asset) : asset_(asset) {}

    Document parse() {
        Fields file(asset_, asset_.bytes);
        const int frame_count = read_header({asset_, file.take(128)});
        for (int frame = 0; frame < frame_count; ++frame) read_frame(file.block());
        for (Tag& tag : document_.tags) {
            for (Tag::Frame& frame : tag.frames) frame.milliseconds = document_.frames[frame.picture].milliseconds;
        }
        return std::move(document_);
    }

private:
    int read_header(Fields in) {
        in.take(6);
        frame_count_ = in.word();
        document_.width = in.word();
        document_.height = in.word();
        if (frame_count_ == 0 || document_.width == 0 || document_.height == 0) in.fail("it has no pixels");
        if (frame_count_ > most_frames ||
            std::int64_t{document_.width} * document_.height * frame_count_ > most_sprite_pixels) {
            asset_.fail(
                fmt::format("is too large: it has {} frames of {} by {}, and a sprite may have {} frames and {} pixels",
                            frame_count_, document_.width, document_.height, most_frames, most_sprite_pixels));
        }
        const int bits = in.word();
        if (bits != 8 && bits != 16 && bits != 32) in.fail("its colour mode is unknown");
        document_.mode = static_cast<ColourMode>(bits / 8);
        const std::uint32_t flags = in.dword();
        layers_have_opacity_ = (flags & 1) != 0;
        document_.composes_groups = (flags & 2) != 0;
        usual_milliseconds_ = in.word();
        in.take(8);
        document_.clear_index = in.byte();
        return frame_count_;
    }

    void read_frame(Fields in) {
        if (in.word() != 0xF1FA) in.fail("a frame should start here");
        const auto short_count = static_cast<std::uint32_t>(in.word());
        const int milliseconds = in.word();
        in.take(2);
        const std::uint32_t long_count = in.dword();
        document_.frames.push_back({.milliseconds = milliseconds > 0 ? milliseconds : usual_milliseconds_});
        for (std::uint32_t left = long_count != 0 ? long_count : short_count; left > 0; --left) read_chunk(in.block());
        const bool is_same = document_.frames.size() > 1 && *document_.frames.rbegin()[1].palette == palette_;
        document_.frames.back().palette =
            is_same ? document_.frames.rbegin()[1].palette : std::make_shared<const Palette>(palette_);
    }

    void read_chunk(Fields in) {
        switch (in.word()) {
            case 0x0004: return read_old_palette(in, 255);
            case 0x0011: return read_old_palette(in, 63);
            case 0x2004: return read_layer(in);
            case 0x2005: return read_cel(in);
            case 0x2018: return read_tags(in);
            case 0x2019: return read_palette(in);
            case 0x2023: return read_tileset(in);
            default: return;  // Slices, user data and the like don't change the picture.
        }
    }

    void read_old_palette(Fields& in, int brightest) {
        if (has_new_palette_) return;
        const auto channel = [&] { return static_cast<std::uint8_t>((in.byte() * 255 + brightest / 2) / brightest); };
        std::size_t index = 0;
        for (int packets = in.word(); packets > 0; --packets) {
            index += in.byte();
            const int count = in.byte();
            for (int left = count == 0 ? 256 : count; left > 0; --left, ++index) {
                const std::uint8_t red = channel();
                const std::uint8_t green = channel();
                const Pixel colour = Pixel::from_bytes(red, green, channel(), 255);
                if (index < palette_size) palette_[index] = colour;
            }
        }
    }

    void read_palette(Fields& in) {
        has_new_palette_ = true;
        in.take(4);
        const std::uint32_t first = in.dword();
        const std::uint32_t last = std::min(in.dword(), palette_size - 1);
        in.take(8);
        for (std::uint32_t index = first; index <= last; ++index) {
            const bool has_name = (in.word() & 1) != 0;
            const std::uint8_t red = in.byte();
            const std::uint8_t green = in.byte();
            const std::uint8_t blue = in.byte();
            palette_[index] = Pixel::from_bytes(red, green, blue, in.byte());
            if (has_name) in.string();
        }
    }

    // The last layer, or the group round it, that is one level further out.
    std::optional<std::size_t> group_of_next_layer(const Fields& in, int depth) const {
        if (depth == 0) return std::nullopt;
        const std::vector<Layer>& layers = document_.layers;
        std::optional<std::size_t> group = layers.empty() ? std::nullopt : std::optional(layers.size() - 1);
        while (group && layers[*group].depth >= depth) group = layers[*group].group;
        if (!group || !layers[*group].is_group || layers[*group].depth != depth - 1)
            in.fail("a layer has lost its group");
        return group;
    }

    void read_layer(Fields& in) {
        enum Flag { visible = 1, background = 8, reference = 64 };
        enum Type { group = 1, tilemap = 2 };
        const int flags = in.word();
        const int type = in.word();
        Layer layer{.depth = in.word(), .is_group = type == group, .is_background = (flags & background) != 0};
        if (std::ssize(document_.layers) == most_layers || layer.depth > deepest_group)
            asset_.fail(fmt::format("has over {} layers, or groups over {} deep", most_layers, deepest_group));
        layer.group = group_of_next_layer(in, layer.depth);
        layer.is_shown =
            (flags & (visible | reference)) == visible && (!layer.group || document_.layers[*layer.group].is_shown);
        in.take(4);
        const int mode = in.word();
        const double opacity = in.opacity();
        if (!layer.is_background) {
            if (mode <= static_cast<int>(BlendMode::divide)) layer.mode = static_cast<BlendMode>(mode);
            if (layers_have_opacity_) layer.opacity = opacity;
        }
        in.take(3);
        in.string();
        if (type == tilemap) layer.tileset = in.dword();
        document_.layers.push_back(layer);
    }

    static TileFormat read_tile_format(Fields& in) {
        const int bits = in.word();
        if (bits != 8 && bits != 16 && bits != 32) in.fail("a tile's size is unknown");
        const TileFormat format{bits / 8, in.dword(), in.dword(), in.dword(), in.dword()};
        in.take(10);
        return format;
    }

    void read_cel(Fields& in) {
        enum Type { raw, linked, compressed, tilemap };
        const auto layer = static_cast<std::size_t>(in.word());
        if (layer >= document_.layers.size()) in.fail("a cel has no layer");
        Cel cel{.x = in.signed_word(), .y = in.signed_word(), .opacity = in.opacity()};
        const int type = in.word();
        cel.z_index = in.signed_word();
        in.take(5);
        if (type > tilemap) in.fail("a cel's type is unknown");
        if (type == linked) {
            const auto frame = static_cast<std::size_t>(in.word());
            if (frame >= document_.frames.size() || !document_.frames[frame].cels.contains(layer))
                in.fail("a cel is linked to one that is not there");
            const Cel& original = document_.frames[frame].cels.at(layer);
            cel.raster = original.raster;
            cel.tiles = original.tiles;
        } else {
            cel.raster = {.width = in.word(), .height = in.word(), .is_compressed = type != raw};
            if (type == tilemap) cel.tiles = read_tile_format(in);
            cel.raster.data = in.take_rest();
        }
        document_.frames.back().cels[layer] = cel;
    }

    void read_tags(Fields& in) {
        const int count = in.word();
        if (std::ssize(document_.tags) + count > most_tags) asset_.fail(fmt::format("has over {} tags", most_tags));
        in.take(8);
        for (int left = count; left > 0; --left) {
            Tag& tag = document_.tags.emplace_back();
            // Some files keep a tag that reaches past a frame which was since deleted.
            const int from = std::min(in.word(), frame_count_ - 1);
            const int to = std::clamp(in.word(), from, frame_count_ - 1);
            for (int frame = from; frame <= to; ++frame) tag.frames.push_back({.picture = frame});
            const int direction = in.byte();
            tag.reverses = direction == 1 || direction == 3;
            tag.bounces = direction == 2 || direction == 3;
            tag.repeats = in.word();
            in.take(10);
            tag.name = in.string();
        }
    }

    void read_tileset(Fields& in) {
        enum Flag : std::uint32_t { has_link = 1, has_tiles = 2, first_is_empty = 4 };
        const std::uint32_t number = in.dword();
        const std::uint32_t flags = in.dword();
        const std::int64_t count = in.dword();
        const int width = in.word();
        Tileset tileset{.tile_height = in.word(), .first_is_empty = (flags & first_is_empty) != 0};
        if (width == 0 || tileset.tile_height == 0 || count * tileset.tile_height > most_sprite_pixels)
            in.fail("a tileset's size is absurd");
        in.take(16);
        in.string();
        if ((flags & has_link) != 0) in.take(8);
        if ((flags & has_tiles) != 0)
            tileset.raster = Raster{width, static_cast<int>(count * tileset.tile_height), in.take(in.dword())};
        document_.tilesets[number] = tileset;
    }

    const Asset& asset_;
    Document document_;
    Palette palette_ = Palette(palette_size, Pixel{.alpha = Pixel::full});
    int frame_count_ = 0;
    int usual_milliseconds_ = 0;
    bool layers_have_opacity_ = false;
    bool has_new_palette_ = false;
};

}  // namespace

bool has_signature(const Asset& asset) { return asset.bytes.size() >= 6 && asset.bytes.compare(4, 2, "\xE0\xA5") == 0; }

Document parse(const Asset& asset) {
    // Adobe's colour swatches have the same extension.
    if (!has_signature(asset))
        asset.fail(asset.bytes.starts_with("ASEF") ? "holds colour swatches, not a sprite" : "is not an Aseprite file");
    return DocumentParser(asset).parse();
}

}  // namespace woodgrain::compiler::assets::aseprite
