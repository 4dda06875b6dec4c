#include "tools/debug/breakpoint.h"

#include <fmt/core.h>

#include <array>

#include "support/text.h"

namespace woodgrain::tools {

Breakpoint::Breakpoint(std::variant<Line, Variable> subject, BreakpointTerms terms, const Scope& scope)
    : subject_(std::move(subject)), terms_(std::move(terms)) {
    if (!trim(terms_.condition).empty()) condition_ = scope.condition(terms_.condition);
    if (!trim(terms_.hit_count).empty()) read_hit_count(trim(terms_.hit_count));
    read_message(terms_.message, scope);
}

// hit-count = [">=" | ">" | "==" | "=" | "<=" | "<" | "%"] number
void Breakpoint::read_hit_count(std::string_view text) {
    using enum Count;
    static constexpr std::array<std::pair<std::string_view, Count>, 7> signs{
        {{">=", from}, {">", after}, {"==", only}, {"=", only}, {"<=", up_to}, {"<", before}, {"%", every}}};
    for (const auto& [sign, count] : signs) {
        if (!text.starts_with(sign)) continue;
        count_ = count;
        text.remove_prefix(sign.size());
        break;
    }
    const std::optional<int> number = parse_decimal(trim(text));
    if (!number || (count_ == every && *number == 0)) {
        throw InputError(
            {.message = fmt::format("`{}` is not a hit count", terms_.hit_count),
             .hint = "write `5` for the fifth hit and on, `= 5` for that alone, or `% 5` for every fifth"});
    }
    number_ = *number;
}

// message = {text | "{" value "}"}, where a value may have braces of its own, as in `{flags{3}}`
void Breakpoint::read_message(std::string_view text, const Scope& scope) {
    while (!text.empty()) {
        const std::size_t open = std::min(text.find('{'), text.size());
        MessagePart& part = message_.emplace_back(MessagePart{std::string(text.substr(0, open))});
        if (open == text.size()) return;
        std::size_t close = open;
        for (int depth = 1; depth > 0; depth += text[close] == '{' ? 1 : -1) {
            close = text.find_first_of("{}", close + 1);
            if (close == std::string_view::npos) throw InputError({.message = "a `{` in the message has no `}`"});
        }
        part.value = scope.value(text.substr(open + 1, close - open - 1)).probe;
        text.remove_prefix(close + 1);
    }
}

bool Breakpoint::is_like(const Breakpoint& other) const {
    if (terms_ != other.terms_ || subject_.index() != other.subject_.index()) return false;
    return line() != nullptr ? *line() == *other.line() : variable()->name == other.variable()->name;
}

bool Breakpoint::acts_on(std::int64_t hit) const {
    if (number_ == 0 && count_ == Count::from) return true;  // also on the hits from before it was set
    switch (count_) {
        case Count::from: return hit >= number_;
        case Count::after: return hit > number_;
        case Count::only: return hit == number_;
        case Count::before: return hit < number_;
        case Count::up_to: return hit <= number_;
        case Count::every: return hit % number_ == 0;
    }
    return true;
}

std::string Breakpoint::message(const emu::Console& console) const {
    std::string text;
    for (const MessagePart& part : message_)
        text += part.text + (part.value ? format_value(part.value->read(console), Radix::decimal) : "");
    return text;
}

}  // namespace woodgrain::tools
