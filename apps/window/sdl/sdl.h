// SDL2, without its own main().
#pragma once

#define SDL_MAIN_HANDLED
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>

#include <memory>

namespace woodgrain::cli {

template <typename Object>
using SdlPointer = std::unique_ptr<Object, void (*)(Object*)>;

}  // namespace woodgrain::cli
