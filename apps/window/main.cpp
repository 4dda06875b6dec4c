// woodgrain-window: woodgrain with SDL2 linked in. `woodgrain run` hands over to it when a window is wanted.
#include "apps/cli/command_line.h"
#include "apps/window/player.h"

int main(int argc, char** argv) {
    return static_cast<int>(woodgrain::cli::run_command_line(argc, argv, woodgrain::cli::play_in_window));
}
