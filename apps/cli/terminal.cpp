#include "apps/cli/terminal.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

#include "apps/cli/platform.h"
#include "support/text.h"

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

void print_text(std::string_view lines, std::FILE* stream) { std::fputs(printable(lines, "\n\t").c_str(), stream); }

void print_line(std::string_view line) { std::puts(printable(line, "\t").c_str()); }

bool send_bytes(std::string_view bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() && std::fflush(stdout) == 0;
}

void print_label(std::string_view label, Paint paint) {
    const std::string painted = fmt::format("\x1b[1;{}m{}\x1b[0m", paint == Paint::red ? 31 : 32, label);
    std::fputs((wants_colour(stdout) ? painted : std::string(label)).c_str(), stdout);
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace woodgrain::cli
