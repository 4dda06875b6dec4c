// `set romsize auto`. The size decides what names there are and where the kernel lies, so each one tried is a build.
#pragma once

#include "compiler/driver/compiler.h"

namespace woodgrain::compiler {

// Builds for the size that the program sets, or else for the smallest that serves. Leaves `files_read` empty.
Result build_at_best_size(const std::string& path, const Options& options);

}  // namespace woodgrain::compiler
