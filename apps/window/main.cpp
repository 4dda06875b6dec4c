// woodgrain-window: woodgrain with SDL2 linked in. `woodgrain run` and `dap` hand over to it when a window is wanted.
#include "apps/cli/command_line.h"
#include "apps/window/debug_player.h"
#include "apps/window/player.h"

int main(int argc, char** argv) {
    using namespace woodgrain::cli;
    return static_cast<int>(run_command_line(argc, argv, play_in_window, open_debug_window));
}
