// Draws the frames of an Aseprite file as its own export would.
#pragma once

#include "compiler/assets/aseprite_file.h"

namespace woodgrain::compiler::assets::aseprite {

std::vector<Image> render_frames(const Asset& asset, const Document& document);

}  // namespace woodgrain::compiler::assets::aseprite
