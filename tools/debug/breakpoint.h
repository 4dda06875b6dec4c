// Where and when a debugger stops: at a line, or after a write to a variable.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tools/debug/scope.h"

namespace woodgrain::tools {

// As the user types them; each may be empty.
struct BreakpointTerms {
    std::string condition;
    std::string hit_count;  // "5" or ">= 5" for the fifth hit and on, "= 5", "> 5", "< 5", "<= 5", or "% 5"
    std::string message;    // is logged in place of stopping; "{lives}" gives a value

    bool operator==(const BreakpointTerms&) const = default;
};

class Breakpoint {
public:
    struct Line {
        std::string file;
        int number = 0;

        bool operator==(const Line&) const = default;
    };
    struct Variable {
        std::string name;
        Scope::Value value;
    };

    // Throws InputError.
    Breakpoint(std::variant<Line, Variable> subject, BreakpointTerms terms, const Scope& scope);

    // Null for the other kind.
    const Line* line() const { return std::get_if<Line>(&subject_); }
    const Variable* variable() const { return std::get_if<Variable>(&subject_); }
    bool is_like(const Breakpoint& other) const;

    bool is_hit(const emu::Console& console) const { return !condition_ || condition_->holds(console); }
    bool stops_every_time() const { return terms_.hit_count.empty() && !logs(); }
    // Whether the hit of this number, from 1, has an effect.
    bool acts_on(std::int64_t hit) const;
    bool logs() const { return !terms_.message.empty(); }
    std::string message(const emu::Console& console) const;

    int id = 0;
    std::int64_t hits = 0;  // between when it was set and now, so going back takes some away

private:
    enum class Count { from, after, only, before, up_to, every };
    struct MessagePart {
        std::string text;
        std::optional<Probe> value;  // that follows it
    };

    void read_hit_count(std::string_view text);
    void read_message(std::string_view text, const Scope& scope);

    std::variant<Line, Variable> subject_;
    BreakpointTerms terms_;
    std::optional<Condition> condition_;
    Count count_ = Count::from;
    int number_ = 0;
    std::vector<MessagePart> message_;
};

}  // namespace woodgrain::tools
