// Compiling from the command line, for every subcommand that takes a .bas file.
#pragma once

#include <string>
#include <vector>

#include "compiler/driver/compiler.h"

namespace woodgrain::cli {

struct BuildFlags {
    std::vector<std::string> include_folders;
    std::vector<std::string> definitions;
    std::vector<std::string> silenced_warnings;
    std::string optimisation;  // what follows -O
    std::string dpc_driver;
    std::string tv;
};

// Throws InputError if there is no such file, and suggests one that there is.
void check_input(const std::string& path);

// Options that read from the disk.
compiler::Options compiler_options(const BuildFlags& flags);

}  // namespace woodgrain::cli
