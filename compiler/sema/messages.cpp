#include "compiler/sema/messages.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler {

bool Messages::silence(std::string_view name) {
    const auto* found = std::find(warning_name_list.begin(), warning_name_list.end(), name);
    if (found == warning_name_list.end()) return false;
    is_silenced_[static_cast<std::size_t>(found - warning_name_list.begin())] = true;
    return true;
}

void Messages::warn(Warning warning, Span where, std::string message, std::string hint) {
    const auto index = static_cast<std::size_t>(warning);
    if (is_silenced_[index] || (counts_[index] > 0 && last_places_[index] == where)) return;
    last_places_[index] = where;
    if (++counts_[index] > most_of_one_warning) return;
    Diagnostic diagnostic = Diagnostic::at(where, Severity::warning, std::move(message), std::move(hint));
    diagnostic.warning_name = warning_name_list[index];
    add(std::move(diagnostic));
}

void Messages::differs_from_bb(Span where, std::string_view what_it_does, std::string_view what_bb_does) {
    if (where.file == nullptr || !differing_lines_.emplace(where.file, where.line()).second) return;
    Diagnostic& diagnostic = differences_.emplace_back(
        Diagnostic::at(where, Severity::warning, fmt::format("{}; in batari Basic, {}", what_it_does, what_bb_does)));
    diagnostic.warning_name = warning_name_list[static_cast<std::size_t>(Warning::differs_from_bb)];
}

std::vector<Diagnostic> Messages::sorted() const {
    std::vector<Diagnostic> list = all();
    if (!uses_additions_ && !is_silenced(Warning::differs_from_bb) && !is_closed())
        list.insert(list.end(), differences_.begin(), differences_.end());
    // Warnings would only hide the errors.
    if (has_errors())
        std::erase_if(list, [](const Diagnostic& diagnostic) { return diagnostic.severity != Severity::error; });
    std::vector<std::string> files;
    files.reserve(list.size());
    for (const Diagnostic& diagnostic : list) files.push_back(diagnostic.file);
    const auto rank = [&](const Diagnostic& diagnostic) {
        return std::pair(std::find(files.begin(), files.end(), diagnostic.file) - files.begin(), diagnostic.line);
    };
    std::stable_sort(list.begin(), list.end(),
                     [&](const Diagnostic& a, const Diagnostic& b) { return rank(a) < rank(b); });
    // The first error found on a line is the cause of any others.
    const auto is_echo = [&](const Diagnostic& a, const Diagnostic& b) {
        return has_errors() && a.line > 0 && rank(a) == rank(b);
    };
    list.erase(std::unique(list.begin(), list.end(), is_echo), list.end());
    for (std::size_t i = 0; i < counts_.size() && !has_errors(); ++i) {
        if (counts_[i] <= most_of_one_warning) continue;
        list.push_back(
            {.severity = Severity::note,
             .message = fmt::format("{0} more [{1}] warnings are not shown; `set warning {1} off` hides them all",
                                    counts_[i] - most_of_one_warning, warning_name_list[i])});
    }
    if (is_full()) list.push_back({.severity = Severity::note, .message = "stopped here, with too many errors"});
    return list;
}

}  // namespace woodgrain::compiler
