// The tests at either end of a search: the one that sets its rules, and the one that shows what it found.
#include <fmt/core.h>

#include <algorithm>

#include "tools/explore/explore.h"

namespace woodgrain::tools {

std::vector<AlwaysLine> always_lines(const TestFile& test, const Play& play) {
    const ProbeResolver resolver(play.game.symbols, play.power_on().tv());
    std::vector<AlwaysLine> lines;
    for (const TestFile::Check& check : test.checks) {
        if (check.is_always)
            lines.push_back({{check.condition, resolver}, Diagnostic::at(check.condition.span, Severity::error, {})});
    }
    return lines;
}

std::string test_of_bug(const Exploration& found, const Recording::Setting& setting) {
    if (!found.bug) return {};
    const Bug& bug = *found.bug;
    std::string text =
        fmt::format("# Found by woodgrain explore: {}\n{}", bug.diagnostic.message, setting_lines(setting));
    for (const AlwaysLine& line : found.rules.always) text += fmt::format("always {}\n", line.condition.text());
    text += fmt::format("frames {}\n\n{}", std::max(bug.frame, found.script.last_frame()), script_lines(found.script));
    // Earlier frames may be long for a reason, as when the game restarts.
    if (bug.kind == Bug::Kind::long_frame)
        text += fmt::format("{} expect scanlines <= {}\n", bug.frame, found.rules.most_scanlines.value_or(0));
    return text;
}

}  // namespace woodgrain::tools
