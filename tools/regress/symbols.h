// A game's names, from its compiler or from the .sym file beside its ROM.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "emu/cpu/cycles.h"
#include "support/readout.h"

namespace woodgrain::tools {

struct GameSymbol {
    // A .sym file does not say what a name is.
    enum class Kind { unknown, variable, constant };

    std::int64_t value = 0;
    Kind kind = Kind::unknown;
    std::optional<emu::Address> fraction;  // of a fixed-point variable; its own address if it is 4.4
    bool is_used = false;                  // named in the program's statements
    // Only a `var` has a type. Any other name is read in the way that a test's number asks for.
    enum class Type { none, byte, signed_byte, bit, word, fixed_point };
    Type type = Type::none;
    emu::Address high = 0;  // of a word
    int bit = 0;
    int length = 0;  // of an array, each of whose elements is a symbol too
    bool is_local = false;
    Readout readout;  // of a name that is worked out from several bytes, such as `theme.playing`
};

// By name as a test spells it, with a decimal index: `lives`, `hp[2]`, `hurt.left`, `bat[2].x`.
using GameSymbols = std::map<std::string, GameSymbol, std::less<>>;

// Reads DASM's symbol list, passing over whatever is not a name and a number.
GameSymbols parse_symbol_file(std::string_view bytes);

}  // namespace woodgrain::tools
