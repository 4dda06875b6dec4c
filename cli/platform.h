// Everything that differs between operating systems.
#pragma once

#include <cstdio>

namespace woodgrain::cli {

bool is_terminal(std::FILE* stream);

}  // namespace woodgrain::cli
