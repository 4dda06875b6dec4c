#include "apps/cli/terminal.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

#include "apps/cli/platform.h"

namespace woodgrain::cli {
namespace {

bool wants_colour(std::FILE* stream) { return is_terminal(stream) && std::getenv("NO_COLOR") == nullptr; }

}  // namespace

void report(const Diagnostic& diagnostic) {
    std::fputs(render(diagnostic, wants_colour(stderr) ? Colour::on : Colour::off).c_str(), stderr);
}

void report_all(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) report(diagnostic);
}

std::string headline(const Diagnostic& diagnostic) {
    const std::string text = render(diagnostic);
    return text.substr(0, text.find('\n'));
}

std::string painted(std::FILE* stream, std::string_view text, Paint paint) {
    if (!wants_colour(stream)) return std::string(text);
    return fmt::format("\x1b[1;{}m{}\x1b[0m", paint == Paint::red ? 31 : 32, text);
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace woodgrain::cli
