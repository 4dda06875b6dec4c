// What `run` does both with and without a window: loading the play, and saving what was asked of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "apps/cli/building.h"
#include "apps/cli/outputs.h"
#include "tools/session/capture.h"
#include "tools/session/loader.h"

namespace woodgrain::cli {

inline constexpr const char* windowless_hint = "add --frames N to run without a window";

struct PlayOptions {
    tools::PlayRequest request;
    BuildFlags build;
};

struct RunOptions {
    PlayOptions play;
    tools::CaptureRequest capture;
    std::vector<std::string> trace;
    bool force = false;
    bool watch = false;
    std::optional<int> paddle;  // that the mouse turns
    std::string savekey_file;
};

// Throws UsageError or InputError for a slip in the names of the game and its input.
void check_play_files(const tools::PlayRequest& request);

// Throws as Outputs::add does.
Outputs capture_outputs(const RunOptions& options);

// Tells the request how its test names the game. Throws InputError if a test cannot.
void describe_game_for_test(const tools::Play& play, tools::CaptureRequest& request);

}  // namespace woodgrain::cli
