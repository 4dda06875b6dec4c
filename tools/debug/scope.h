// The game's names as one routine knows them: its locals need no prefix, and hide any others.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/regress/condition.h"

namespace woodgrain::tools {

// Mistakes in the text are thrown as InputError.
class Scope {
public:
    // `routine` is empty for the main program.
    Scope(const GameSymbols& symbols, emu::Tv tv, std::string routine);

    struct Value {
        Probe probe;
        std::string routine;  // of a local, which has a value only while that runs
    };

    // Whether the text is one value, rather than a condition.
    static bool is_value(std::string_view text);
    Value value(std::string_view text) const;
    Condition condition(std::string_view text) const;
    std::vector<Poke> assignment(std::string_view variable, std::string_view number) const;

private:
    ProbeResolver resolver() const { return {symbols_, tv_}; }

    GameSymbols symbols_;
    emu::Tv tv_;
    std::string routine_;
};

}  // namespace woodgrain::tools
