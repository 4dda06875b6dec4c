// All that woodgrain shows goes through here, so no control character from a file or its name reaches the terminal.
#pragma once

#include <cstdint>
#include <cstdio>
#include <span>
#include <string>
#include <string_view>

#include "support/diagnostics.h"

namespace woodgrain::cli {

// Writes to stderr, in colour if that is a terminal and NO_COLOR is not set.
void report(const Diagnostic& diagnostic);
void report_all(std::span<const Diagnostic> diagnostics);

// Whole lines, with their ends.
void print_text(std::string_view lines, std::FILE* stream = stdout);
void print_line(std::string_view line);

// For a program that is listening, and so as they are and at once. Says whether that worked.
bool send_bytes(std::string_view bytes);

enum class Paint { red, green };
// Starts a line with `label`, in colour if standard output takes it.
void print_label(std::string_view label, Paint paint);

// "1 frame", "2 frames".
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace woodgrain::cli
