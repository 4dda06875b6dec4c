// What a stopped game's variables and hardware hold, in the forms that people read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/debug/debugger.h"

namespace woodgrain::tools {

struct Reading {
    std::string name;
    std::string expression;  // that gives it from any routine; empty if none does
    std::string value;       // starts with the number in decimal, where there is one
    std::string type;
    std::vector<Reading> parts;  // of an array or an actor
};

// It serves until the debugger next moves. Mistakes in the text are thrown as InputError.
class Inspector {
public:
    // As seen from within this routine, or from the main program if it is empty.
    Inspector(const Debugger& debugger, std::string routine);

    std::vector<Reading> locals() const;
    // Those that the program declares or names, and the score.
    std::vector<Reading> globals() const;
    std::vector<Reading> timing() const;
    std::vector<Reading> tia() const;
    std::vector<Reading> cpu() const;

    // A value that a test can name, an array, an actor, or a condition.
    Reading evaluate(std::string_view text) const;
    // What would set a variable.
    std::vector<Poke> assignment(std::string_view variable, std::string_view number) const;

private:
    std::string with_indexes_read(std::string_view text) const;
    Scope::Value live_value(std::string_view text) const;
    Reading read(std::string_view text) const;
    std::vector<Reading> read_all(const std::vector<std::string>& names, std::size_t prefix_length) const;

    const Debugger& debugger_;
    std::string routine_;
    Scope scope_;
};

}  // namespace woodgrain::tools
