// A test's comparisons and assignments, matched to the game's names.
//
// The right side says how the left is read: a negative number makes it signed, and a whole number reads only the byte
// at a fixed-point variable's name, as `if` does. A number that the left side could never hold is a mistake.
#pragma once

#include <string>

#include "tools/regress/probe.h"
#include "tools/regress/test_file.h"

namespace woodgrain::tools {

class Comparison {
public:
    // Throws InputError. The check must outlive this.
    Comparison(const TestFile::Check& check, const ProbeResolver& resolver);

    const TestFile::Check& check() const { return *check_; }
    bool holds(const emu::Console& console) const;
    bool has_too_many_scanlines(const emu::Console& console) const;
    // Such as "steps is 20", or "x is 3 and y is 4".
    std::string actual_values(const emu::Console& console) const;

private:
    const TestFile::Check* check_;
    Probe left_;
    Probe right_;
};

// The test's controls and its `set` lines.
InputScript script_of(const TestFile& test, const ProbeResolver& resolver, Diagnostics& diagnostics);

}  // namespace woodgrain::tools
