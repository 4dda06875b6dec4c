// Any bytes are read as an Aseprite file, an export, a states file or an image, or refused with an error;
// nothing crashes or hangs.
#include <cstdlib>
#include <string>

#include "compiler/assets/grid.h"
#include "compiler/assets/scaling.h"
#include "compiler/features/animation/imports.h"
#include "support/diagnostics.h"

namespace {

using namespace woodgrain;
using namespace woodgrain::compiler;

// The image that any export names: an Aseprite file with one empty frame of 16 by 16.
std::string blank_image() {
    using namespace std::string_literals;
    std::string header = "\0\0\0\0\xE0\xA5\1\0\20\0\20\0\40\0"s;
    header.resize(128);
    return header + "\20\0\0\0\xFA\xF1\0\0\0\0\0\0\0\0\0\0"s;
}

void read_as_sprite(const assets::Asset& file) {
    assets::Sprite sprite = assets::read_sprite(file, [](const std::string&) { return blank_image(); });
    assets::undo_scaling(file, sprite.pictures, {});
    for (const assets::Tag& tag : sprite.tags) {
        for (const animation::Step& step : animation::animation_of_tag(tag, 60, {file.name}).steps) {
            if (step.picture < 0 || step.picture >= std::ssize(sprite.pictures)) std::abort();
        }
    }
}

void read_as_states(const assets::Asset& file) {
    for (const assets::State& state : assets::StatesFile(file).states(20)) {
        if (animation::animation_of_state(state, {file.name}).steps.empty()) std::abort();
    }
}

void read_as_grid(const assets::Asset& file) { assets::read_grid(file, {.rows = 1, .columns = 2, .count = 2}); }

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const assets::Asset file{.name = "fuzz.art", .path = "fuzz.art", .bytes = std::string(data, data + size)};
    for (const auto read : {read_as_sprite, read_as_states, read_as_grid}) {
        try {
            read(file);
        } catch (const InputError& error) {
            if (error.diagnostic().message.empty()) std::abort();
        }
    }
    return 0;
}
