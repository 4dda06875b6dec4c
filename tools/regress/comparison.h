// A comparison or an assignment, matched to the game's names.
//
// The right side says how the left is read: a negative number makes it signed, and a whole number reads only the byte
// at a fixed-point variable's name, as `if` does. A number that the left side could never hold is a mistake.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/regress/condition_text.h"
#include "tools/regress/probe.h"

namespace woodgrain::tools {

class Comparison {
public:
    // Throws InputError.
    Comparison(const ComparisonText& text, const ProbeResolver& resolver);

    const NamedProbe& left() const { return left_; }
    const NamedProbe& right() const { return right_; }
    bool holds(const emu::Console& console) const;
    bool has_too_many_scanlines(const emu::Console& console) const;
    // Such as "steps is 20", or "x is 3 and y is 4".
    std::string actual_values(const emu::Console& console) const;

private:
    NamedProbe left_;
    Relation relation_;
    NamedProbe right_;
    std::optional<Radix> radix_;  // of a number on the right
};

// What sets a variable to a number or a constant. Throws InputError.
std::vector<Poke> pokes_of(const Operand& variable, const Operand& number, const ProbeResolver& resolver);

}  // namespace woodgrain::tools
