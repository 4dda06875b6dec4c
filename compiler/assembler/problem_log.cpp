#include "compiler/assembler/problem_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/assembler/source_text.h"
#include "support/text.h"

namespace woodgrain::assembler {
namespace {

std::string_view saved_line(const Statement& statement) { return statement.source->file().line_text(statement.line); }

// The first place in the statement's saved line where `text` stands by itself.
Span find_in_line(const Statement& statement, std::string_view text) {
    const std::string_view line = saved_line(statement).substr(0, longest_statement);
    for (std::size_t at = line.find(text); !text.empty() && at != std::string_view::npos;
         at = line.find(text, at + 1)) {
        const std::size_t end = at + text.size();
        if ((at > 0 && is_word_character(line[at - 1])) || (end < line.size() && is_word_character(line[end])))
            continue;
        return Span::of(statement.source->file(), line.substr(at, text.size()));
    }
    return {};
}

Span whole_line(const Statement& statement) { return Span::of(statement.source->file(), trim(saved_line(statement))); }

// Text that a macro's argument supplied is blamed on the call.
Span span_of(const Place& place) {
    if (place.statement == nullptr) return {};
    const Statement& statement = *place.statement;
    const std::string_view text = statement.text(place.field);
    if (text.empty()) return whole_line(statement);
    if (statement.characters == saved_line(statement).data()) return Span::of(statement.source->file(), text);
    if (const Span span = find_in_line(statement, text); span.file != nullptr) return span;
    if (place.macro_call != nullptr) {
        if (const Span span = find_in_line(*place.macro_call, text); span.file != nullptr) return span;
    }
    return whole_line(statement);
}

}  // namespace

void ProblemLog::start_pass() {
    for (std::vector<Fault>& faults : faults_) faults.clear();
    are_names_trusted_ = true;
}

bool ProblemLog::wants(FaultKind kind, const Place& place) const {
    const auto is_same_place = [&](const Fault& fault) {
        const Statement* a = fault.place.statement;
        const Statement* b = place.statement;
        if (a == nullptr || b == nullptr || a->source != b->source || a->line != b->line) return false;
        return kind != FaultKind::unknown_name || a->text(fault.place.field) == b->text(place.field);
    };
    return of(kind).size() < Diagnostics::most_errors && std::ranges::none_of(of(kind), is_same_place);
}

void ProblemLog::add(FaultKind kind, const Place& place, std::string message, std::string hint) {
    add_lazily(kind, place, std::move(message), [hint = std::move(hint)] { return hint; });
}

void ProblemLog::add_lazily(FaultKind kind, const Place& place, std::string message,
                            std::function<std::string()> find_hint) {
    if (!wants(kind, place)) return;
    faults_[static_cast<std::size_t>(kind)].push_back({place, std::move(message), std::move(find_hint)});
}

void ProblemLog::warn(std::string_view name, const Place& place, std::string message, std::string hint) {
    if (!wants(FaultKind::warning, place)) return;
    add(FaultKind::warning, place, std::move(message), std::move(hint));
    faults_[static_cast<std::size_t>(FaultKind::warning)].back().warning_name = name;
}

std::vector<Problem> ProblemLog::errors() const {
    std::vector<Fault> shown = of(FaultKind::certain);
    if (are_names_trusted_ || shown.empty()) {
        shown.insert(shown.end(), of(FaultKind::unknown_name).begin(), of(FaultKind::unknown_name).end());
    }
    return describe(shown.empty() ? of(FaultKind::layout) : shown);
}

std::vector<Problem> ProblemLog::warnings() const { return describe(of(FaultKind::warning)); }

std::vector<Problem> ProblemLog::describe(std::vector<Fault> faults) {
    std::ranges::stable_sort(faults, {}, [](const Fault& fault) { return fault.place.main_line; });
    faults.resize(std::min(faults.size(), Diagnostics::most_errors));
    std::vector<Problem> problems;
    for (const Fault& fault : faults) {
        const Span span = span_of(fault.place);
        const Severity severity = fault.warning_name.empty() ? Severity::error : Severity::warning;
        Problem problem{Diagnostic::at(span, severity, fault.message, fault.find_hint()), fault.place.main_line};
        problem.diagnostic.warning_name = fault.warning_name;
        const Statement* call = fault.place.macro_call;
        if (call != nullptr && (span.file != &call->source->file() || span.line() != call->line)) {
            problem.macro_call = Diagnostic::at(span_of({.statement = call, .field = call->name}), Severity::note,
                                                fmt::format("in this call of `{}`", call->text(call->name)));
        }
        problems.push_back(std::move(problem));
    }
    return problems;
}

std::string describe_line(const Statement& statement, const Statement& seen_from) {
    if (statement.source == seen_from.source) return fmt::format("line {}", statement.line);
    return fmt::format("line {} of {}", statement.line, statement.source->file().name());
}

std::string describe_number(std::int64_t number) {
    return number < 10 ? std::to_string(number) : fmt::format("{} (${:X})", number, number);
}

}  // namespace woodgrain::assembler
