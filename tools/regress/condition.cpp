#include "tools/regress/condition.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace woodgrain::tools {
namespace {

SourceFile one_line_file(std::string name, std::string_view text) {
    std::string line(text);
    std::ranges::replace(line, '\n', ' ');
    return {std::move(name), std::move(line)};
}

}  // namespace

Condition::Condition(const ConditionText& text, const ProbeResolver& resolver)
    : text_(text.span.text()), needs_all_(text.kind == ConditionText::Kind::all) {
    if (text.kind == ConditionText::Kind::comparison) comparison_.emplace(text.comparison, resolver);
    for (const ConditionText& part : text.parts) parts_.emplace_back(part, resolver);
}

bool Condition::holds(const emu::Console& console) const {
    if (comparison_) return comparison_->holds(console);
    const auto part_holds = [&](const Condition& part) { return part.holds(console); };
    return needs_all_ ? std::ranges::all_of(parts_, part_holds) : std::ranges::any_of(parts_, part_holds);
}

std::vector<const Comparison*> Condition::at_fault(const emu::Console& console) const {
    if (holds(console)) return {};
    if (comparison_) return {&*comparison_};
    std::vector<const Comparison*> found;
    for (const Condition& part : parts_) std::ranges::copy(part.at_fault(console), std::back_inserter(found));
    return found;
}

std::string Condition::actual_values(const emu::Console& console) const {
    std::string text;
    std::set<std::string> said;
    for (const Comparison* comparison : at_fault(console)) {
        const std::string values = comparison->actual_values(console);
        if (said.insert(values).second) text += (text.empty() ? "" : ", and ") + values;
    }
    return text;
}

bool Condition::reads_pixels() const {
    return std::ranges::any_of(comparisons(), [](const Comparison* comparison) {
        return comparison->left().probe.kind == Probe::Kind::pixel ||
               comparison->right().probe.kind == Probe::Kind::pixel;
    });
}

std::vector<const Comparison*> Condition::comparisons() const {
    if (comparison_) return {&*comparison_};
    std::vector<const Comparison*> found;
    for (const Condition& part : parts_) std::ranges::copy(part.comparisons(), std::back_inserter(found));
    return found;
}

Condition parse_condition(std::string_view text, const ProbeResolver& resolver, std::string origin) {
    const SourceFile file = one_line_file(std::move(origin), text);
    LineScanner line(file, 1);
    const ConditionText condition = read_condition(line);
    line.require_end();
    return {condition, resolver};
}

std::vector<NamedProbe> parse_values(std::string_view text, const ProbeResolver& resolver, std::string origin) {
    const SourceFile file = one_line_file(std::move(origin), text);
    LineScanner line(file, 1);
    std::vector<NamedProbe> values;
    do {
        const Operand operand = read_operand(line);
        values.push_back({std::string(operand.span.text()), resolver.place(operand)});
    } while (line.take(","));
    if (!line.at_end()) line.expected("a comma");
    return values;
}

}  // namespace woodgrain::tools
