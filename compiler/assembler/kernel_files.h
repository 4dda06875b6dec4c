#pragma once

#include "support/embedded.h"

namespace woodgrain {

// Everything under kernels/, such as "common/vcs.h".
std::span<const EmbeddedFile> kernel_files();

}  // namespace woodgrain
