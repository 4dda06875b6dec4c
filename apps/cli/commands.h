// One function for each subcommand, defined in the file of its name.
#pragma once

#include "apps/cli/command_line.h"

namespace woodgrain::cli {

void add_asm_command(CommandLine& line);
void add_build_command(CommandLine& line);
void add_new_command(CommandLine& line);
void add_preview_command(CommandLine& line);
void add_run_command(CommandLine& line);
void add_test_command(CommandLine& line);
void add_profile_command(CommandLine& line);

}  // namespace woodgrain::cli
