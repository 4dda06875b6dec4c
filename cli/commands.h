// One function for each subcommand, defined in the file of its name.
#pragma once

#include "cli/command_line.h"

namespace woodgrain::cli {}  // namespace woodgrain::cli
