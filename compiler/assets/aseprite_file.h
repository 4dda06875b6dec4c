// Aseprite's own file, .aseprite or .ase, as layers and cels. The format is in its docs/ase-file-specs.md.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string_view>

#include "compiler/assets/blending.h"
#include "compiler/assets/sprite.h"

namespace woodgrain::compiler::assets::aseprite {

enum class ColourMode { indexed = 1, grey = 2, rgba = 4 };  // by bytes a pixel

using Palette = std::vector<Pixel>;

// Rows of pixels or of tiles, still as they lie in the file.
struct Raster {
    int width = 0;
    int height = 0;
    std::string_view data;
    bool is_compressed = true;
};

struct TileFormat {
    int bytes = 4;
    std::uint32_t number_mask = 0;
    std::uint32_t flip_x_mask = 0;
    std::uint32_t flip_y_mask = 0;
    std::uint32_t flip_diagonal_mask = 0;
};

struct Cel {
    int x = 0;
    int y = 0;
    double opacity = 1;
    int z_index = 0;
    Raster raster;
    std::optional<TileFormat> tiles;
};

struct Tileset {
    int tile_height = 0;
    std::optional<Raster> raster;  // the tiles, one below another; nothing if they are in another file
    bool first_is_empty = true;
};

struct Layer {
    std::optional<std::size_t> group;
    int depth = 0;
    bool is_group = false;
    bool is_shown = true;  // visible, as its groups are, and not a reference
    bool is_background = false;
    double opacity = 1;
    BlendMode mode = BlendMode::normal;
    std::uint32_t tileset = 0;
};

struct Frame {
    int milliseconds = 0;
    std::map<std::size_t, Cel> cels;  // by layer
    std::shared_ptr<const Palette> palette;
};

struct Document {
    int width = 0;
    int height = 0;
    ColourMode mode = ColourMode::rgba;
    std::uint8_t clear_index = 0;
    bool composes_groups = false;  // each is drawn by itself first, and has an opacity and a blend mode
    std::vector<Layer> layers;     // from the back, each group before its members
    std::vector<Frame> frames;
    std::map<std::uint32_t, Tileset> tilesets;
    std::vector<Tag> tags;
};

bool has_signature(const Asset& asset);

// The result points into the asset's bytes.
Document parse(const Asset& asset);

}  // namespace woodgrain::compiler::assets::aseprite
