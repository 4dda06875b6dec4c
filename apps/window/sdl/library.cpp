#include "apps/window/sdl/library.h"

#include <string>

#include "apps/cli/platform.h"
#include "apps/window/window.h"
#include "support/diagnostics.h"

namespace woodgrain::cli {
namespace {

template <typename Function>
void bind_function(void* library, const char* name, Function& function) {
    function = reinterpret_cast<Function>(find_function(library, name));
    if (function != nullptr) return;
    throw InputError({.message = std::string("this SDL2 is too old: it has no ") + name, .hint = windowless_hint});
}

Sdl load_sdl() {
    void* library = load_sdl_library();
    if (library == nullptr) {
        throw InputError(
            {.message = "a window needs the SDL2 library, which is not installed", .hint = windowless_hint});
    }
    Sdl functions;
#define WOODGRAIN_SDL_BIND(name) bind_function(library, "SDL_" #name, functions.SDL_##name);
    WOODGRAIN_SDL_FUNCTIONS(WOODGRAIN_SDL_BIND)
#undef WOODGRAIN_SDL_BIND
    return functions;
}

}  // namespace

const Sdl& sdl() {
    static const Sdl functions = load_sdl();
    return functions;
}

}  // namespace woodgrain::cli
