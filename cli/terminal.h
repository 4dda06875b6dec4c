#pragma once

#include <span>

#include "support/diagnostics.h"

namespace woodgrain::cli {

// Writes to stderr, in colour if that is a terminal and NO_COLOR is not set.
void report(const Diagnostic& diagnostic);
void report_all(std::span<const Diagnostic> diagnostics);

}  // namespace woodgrain::cli
