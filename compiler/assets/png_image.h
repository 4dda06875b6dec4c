// A PNG of any colour type, depth and interlacing.
#pragma once

#include "compiler/assets/asset.h"
#include "compiler/assets/image.h"

namespace woodgrain::compiler::assets {

bool is_png(const Asset& asset);
Image decode_png(const Asset& asset);

}  // namespace woodgrain::compiler::assets
