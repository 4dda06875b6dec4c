#include "cli/terminal.h"

#include <cstdio>
#include <cstdlib>

#include "cli/platform.h"

namespace woodgrain::cli {

void report(const Diagnostic& diagnostic) {
    const bool wants_colour = is_terminal(stderr) && std::getenv("NO_COLOR") == nullptr;
    std::fputs(render(diagnostic, wants_colour ? Colour::on : Colour::off).c_str(), stderr);
}

void report_all(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) report(diagnostic);
}

}  // namespace woodgrain::cli
