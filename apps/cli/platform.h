// Everything that differs between operating systems.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

namespace woodgrain::cli {

// Makes the terminal take UTF-8 and colour codes, and gives the arguments as UTF-8 with forward slashes in paths.
std::vector<std::string> start_up(int argc, char** argv);

bool is_terminal(std::FILE* stream);
bool may_write_in(const std::string& folder);
// Where this user's programs keep their data.
std::string user_data_folder();

// Standard input and output carry bytes as they are, with no change to line ends.
void use_binary_streams();
// Waits for whatever comes next on standard input, and takes no more than that. Empty once it is closed.
std::string read_standard_input();
// For this program and those that it starts.
void set_environment(const char* name, const std::string& value);

// False if there is surely nothing to open a window on.
bool may_have_display();
// Gives the rest of this run, arguments and all, to the program of that name in this one's folder. Returns only if
// that cannot be started.
void hand_over_to(const std::string& program, char** argv);

}  // namespace woodgrain::cli
