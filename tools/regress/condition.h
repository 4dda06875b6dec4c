// Conditions and values that can be read from a console at any moment. They keep nothing of their source file.
//
//     const ProbeResolver names(game.symbols, console.tv());
//     if (parse_condition("lives = 0 && x > 80", names).holds(console)) pause();
//     show(parse_values("score", names)[0].probe.read(console));
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/regress/comparison.h"

namespace woodgrain::tools {

class Condition {
public:
    // Throws InputError.
    Condition(const ConditionText& text, const ProbeResolver& resolver);

    const std::string& text() const { return text_; }
    bool holds(const emu::Console& console) const;
    // The comparisons that make it false; none if it holds.
    std::vector<const Comparison*> at_fault(const emu::Console& console) const;
    // Of those, such as "steps is 20, and x is 3".
    std::string actual_values(const emu::Console& console) const;
    std::vector<const Comparison*> comparisons() const;
    bool reads_pixels() const;

private:
    std::string text_;
    bool needs_all_;
    std::optional<Comparison> comparison_;
    std::vector<Condition> parts_;
};

// These take text that was typed outside any file, and throw InputError. `origin` stands for the file in messages.
Condition parse_condition(std::string_view text, const ProbeResolver& resolver, std::string origin = {});
// Values with commas between them.
std::vector<NamedProbe> parse_values(std::string_view text, const ProbeResolver& resolver, std::string origin = {});

}  // namespace woodgrain::tools
