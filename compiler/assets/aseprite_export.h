// Aseprite's "Export Sprite Sheet": a JSON file of frames and tags, and the image that it names.
#pragma once

#include "compiler/assets/sprite.h"

namespace woodgrain::compiler::assets {

Sprite read_aseprite_export(const Asset& json, const FileReader& read_file);

}  // namespace woodgrain::compiler::assets
