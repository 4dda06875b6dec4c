// SDL2's functions, looked up when a window is first wanted. Linking to SDL2 would load some fifty libraries at the
// start of every `build` and `test`, and stop woodgrain from starting where SDL2 is not installed.
#pragma once

#define SDL_MAIN_HANDLED
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>

#include <memory>

namespace woodgrain::cli {

// clang-format off
#define WOODGRAIN_SDL_FUNCTIONS(X)                                                                            \
    X(SetMainReady) X(SetHint) X(InitSubSystem) X(Quit) X(GetError) X(GetCurrentVideoDriver) X(PollEvent)     \
    X(CreateWindow) X(DestroyWindow) X(SetWindowTitle) X(GetWindowFlags) X(SetWindowFullscreen)               \
    X(StopTextInput) X(CreateRenderer) X(DestroyRenderer) X(RenderSetLogicalSize) X(RenderClear)              \
    X(RenderCopy) X(RenderPresent) X(CreateTexture) X(DestroyTexture) X(UpdateTexture)                        \
    X(OpenAudioDevice) X(CloseAudioDevice) X(PauseAudioDevice) X(QueueAudio) X(GetQueuedAudioSize)            \
    X(GameControllerOpen) X(GameControllerClose) X(GameControllerGetAttached) X(GameControllerGetButton)      \
    X(GameControllerGetAxis)
// clang-format on

struct Sdl {
#define WOODGRAIN_SDL_MEMBER(name) decltype(&::SDL_##name) SDL_##name = nullptr;
    WOODGRAIN_SDL_FUNCTIONS(WOODGRAIN_SDL_MEMBER)
#undef WOODGRAIN_SDL_MEMBER
};

// Throws InputError if SDL2 is not installed.
const Sdl& sdl();

template <typename Object>
using SdlPointer = std::unique_ptr<Object, void (*)(Object*)>;

}  // namespace woodgrain::cli
