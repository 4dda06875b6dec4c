#include "compiler/assets/sprite.h"

#include "compiler/assets/aseprite_export.h"
#include "compiler/assets/aseprite_file.h"
#include "compiler/assets/aseprite_render.h"
#include "compiler/assets/lit_pixels.h"
#include "compiler/assets/png_image.h"
#include "support/text.h"

namespace woodgrain::compiler::assets {
namespace {

// By its name too, so that a damaged one is not called bad JSON.
bool is_meant_as_aseprite(const Asset& asset) {
    const std::string name = to_lower(asset.name);
    return aseprite::has_signature(asset) ||
           (!is_png(asset) && (name.ends_with(".ase") || name.ends_with(".aseprite")));
}

}  // namespace

Sprite read_sprite(const Asset& asset, const FileReader& read_file) {
    if (is_png(asset)) asset.fail("is a PNG image, which has no frames of its own", "cut it up with `rows R cols C`");
    if (!is_meant_as_aseprite(asset)) return read_aseprite_export(asset, read_file);
    aseprite::Document document = aseprite::parse(asset);
    Sprite sprite{aseprite::render_frames(asset, document), std::move(document.tags)};
    clear_background(asset, sprite.pictures);
    return sprite;
}

Image read_image(const Asset& asset) {
    if (!is_meant_as_aseprite(asset)) return decode_png(asset);
    const aseprite::Document document = aseprite::parse(asset);
    Image strip = Image::blank(document.width * static_cast<int>(document.frames.size()), document.height);
    int left = 0;
    for (const Image& frame : aseprite::render_frames(asset, document)) {
        draw_over(strip, frame, {.x = left});
        left += frame.width;
    }
    return strip;
}

}  // namespace woodgrain::compiler::assets
