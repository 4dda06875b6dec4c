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

// False if there is surely nothing to open a window on.
bool may_have_display();
// SDL2's shared library, or null. It stays loaded until the program ends.
void* load_sdl_library();
// Null if the library has no such function.
void* find_function(void* library, const char* name);

}  // namespace woodgrain::cli
