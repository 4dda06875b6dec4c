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
// Its first line, without colour or a line end.
std::string headline(const Diagnostic& diagnostic);

enum class Paint { red, green };
// `text`, in colour if the stream takes it.
std::string painted(std::FILE* stream, std::string_view text, Paint paint);

// "1 frame", "2 frames".
std::string counted(std::int64_t count, std::string_view noun);

}  // namespace woodgrain::cli
