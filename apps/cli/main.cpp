// woodgrain. It does not link SDL2, which would load some fifty libraries for every build and test, and stop them from
// starting where SDL2 is not installed.
#include "apps/cli/command_line.h"
#include "apps/cli/debug_window.h"
#include "apps/cli/platform.h"
#include "apps/cli/running.h"

namespace {

[[noreturn]] void hand_over_to_window(char** argv) {
    woodgrain::cli::hand_over_to("woodgrain-window", argv);
    throw woodgrain::InputError(
        {.message = "a window needs the program woodgrain-window, which is not in woodgrain's folder",
         .hint = woodgrain::cli::windowless_hint});
}

}  // namespace

int main(int argc, char** argv) {
    using namespace woodgrain::cli;
    return static_cast<int>(run_command_line(
        argc, argv, [argv](const RunOptions&) -> ExitStatus { hand_over_to_window(argv); },
        [argv]() -> std::unique_ptr<DebugWindow> { hand_over_to_window(argv); }));
}
