// The options that several subcommands share.
#pragma once

#include <CLI/CLI.hpp>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "apps/cli/building.h"
#include "apps/cli/running.h"

namespace woodgrain::cli {

// These are for CLI::Option::transform. CLI11's own would read 010 as octal, and let -1 wrap round.
CLI::Validator whole_number(std::uint64_t least, std::uint64_t most = std::numeric_limits<std::uint64_t>::max());
CLI::Validator frame_number();
// In either case.
CLI::Validator one_of(const std::vector<std::string>& choices);

void add_force_flag(CLI::App& command, bool& force);
// Adds -I, -D, -O0, --no-warning, --dpc-driver and, under `tv_option`, the TV to build for.
void add_build_flags(CLI::App& command, BuildFlags& flags, const std::string& tv_option = "--convert");
// Adds the game, its input, the console's settings and the build flags.
void add_play_options(CLI::App& command, PlayOptions& options, const std::string& game_help);

}  // namespace woodgrain::cli
