// A game's names, from its compiler or from the .sym file beside its ROM.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "emu/cpu/cycles.h"

namespace woodgrain::tools {

struct GameSymbol {
    // A .sym file does not say what a name is.
    enum class Kind { unknown, variable, constant };

    std::int64_t value = 0;
    Kind kind = Kind::unknown;
    std::optional<emu::Address> fraction;  // of a fixed-point variable; its own address if it is 4.4
    bool is_used = false;                  // named in the program's statements
};

using GameSymbols = std::map<std::string, GameSymbol, std::less<>>;

// Reads DASM's symbol list, passing over whatever is not a name and a number.
GameSymbols parse_symbol_file(std::string_view bytes);

}  // namespace woodgrain::tools
