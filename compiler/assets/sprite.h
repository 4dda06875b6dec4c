// Frames and the tags that name runs of them, as Aseprite saves or exports them.
#pragma once

#include <string>

#include "compiler/assets/asset.h"
#include "compiler/assets/image.h"

namespace woodgrain::compiler::assets {

constexpr int most_frames = 4096;
constexpr std::int64_t most_sprite_pixels = std::int64_t{4} * Image::most_pixels;  // in all frames

struct Tag {
    struct Frame {
        int picture = 0;
        int milliseconds = 0;
    };

    std::string name;
    std::vector<Frame> frames;
    bool reverses = false;
    bool bounces = false;
    int repeats = 0;  // 0 is for ever
};

struct Sprite {
    std::vector<Image> pictures;
    std::vector<Tag> tags;
};

// An .aseprite file or the JSON of an export, whichever its bytes show it to be. Pixels that are off are clear.
Sprite read_sprite(const Asset& asset, const FileReader& read_file);

// A PNG, or the frames of an .aseprite file side by side, with the background still there.
Image read_image(const Asset& asset);

}  // namespace woodgrain::compiler::assets
