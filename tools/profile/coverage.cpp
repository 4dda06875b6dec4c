#include "tools/profile/coverage.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace woodgrain::tools {
namespace {

constexpr std::string_view lcov_heading = "TN:woodgrain\n";

bool has_run(const Coverage::Lines::value_type& line) { return line.second.runs > 0; }

std::string list_gaps(const std::string& file, const Coverage::Lines& lines, std::size_t most_listed) {
    constexpr std::size_t longest_text = 80;
    std::string text;
    auto first = std::ranges::find_if_not(lines, has_run);
    for (std::size_t listed = 0; first != lines.end() && listed < most_listed; ++listed) {
        const auto end = std::find_if(first, lines.end(), has_run);
        const int last = std::prev(end)->first;
        text +=
            fmt::format("  {}:{}{}: {:.{}}\n", file, first->first, last > first->first ? fmt::format("-{}", last) : "",
                        trim(first->second.text), longest_text);
        first = std::find_if_not(end, lines.end(), has_run);
    }
    const auto rest = std::distance(first, lines.end()) - std::count_if(first, lines.end(), has_run);
    return rest == 0 ? text : text + fmt::format("  and {} more\n", rest);
}

}  // namespace

void Coverage::add(const std::string& file, const Lines& lines) {
    for (const auto& [number, line] : lines) {
        Line& sum = files[file][number];
        sum = {sum.runs + line.runs, line.text};
    }
}

std::string coverage_report(const Coverage& coverage, std::size_t most_listed) {
    std::string text;
    for (const auto& [file, lines] : coverage.files) {
        const auto ran = std::ranges::count_if(lines, has_run);
        const std::string gaps = most_listed == 0 ? "" : list_gaps(file, lines, most_listed);
        text += fmt::format("{}: {} of {} lines ran ({}%){}\n{}", file, ran, lines.size(),
                            100 * ran / std::ssize(lines), gaps.empty() ? "" : ". These did not:", gaps);
    }
    return text;
}

std::string lcov_report(const Coverage& coverage) {
    std::string text(lcov_heading);
    for (const auto& [file, lines] : coverage.files) {
        text += fmt::format("SF:{}\n", printable(file));
        for (const auto& [number, line] : lines) text += fmt::format("DA:{},{}\n", number, line.runs);
        text += fmt::format("LF:{}\nLH:{}\nend_of_record\n", lines.size(), std::ranges::count_if(lines, has_run));
    }
    return text;
}

bool is_lcov_report(std::string_view start) { return start.starts_with(lcov_heading); }

}  // namespace woodgrain::tools
