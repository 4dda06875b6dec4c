// Compiling from the command line, for every subcommand that takes a .bas file.
#pragma once

#include <string>
#include <vector>

#include "apps/cli/command_line.h"
#include "compiler/driver/compiler.h"

namespace woodgrain::cli {

struct BuildFlags {
    std::vector<std::string> include_folders;
    std::vector<std::string> silenced_warnings;
    std::string optimisation;  // what follows -O
    std::string dpc_driver;
};

// Adds -I, -O0, --no-warning and --dpc-driver.
void add_build_flags(Command& command, BuildFlags& flags);

// Throws InputError for a .asm file, which only `woodgrain asm` takes.
void refuse_assembly(const std::string& path);

// Options that read from the disk.
compiler::Options compiler_options(const BuildFlags& flags);

}  // namespace woodgrain::cli
