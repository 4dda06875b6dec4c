// Takes the place of apps/window/sdl in a build without SDL2.
#ifdef WOODGRAIN_NO_SDL

#include "apps/window/window.h"
#include "support/diagnostics.h"

namespace woodgrain::cli {

std::unique_ptr<Window> open_window() {
    throw InputError(
        {.message = "this woodgrain was built without SDL2, so it cannot use a display", .hint = windowless_hint});
}

}  // namespace woodgrain::cli

#endif
