// How the compiler tells the tools to read a name that has no plain byte of its own, such as `me.playing`.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

namespace woodgrain {

using Peek = std::function<int(std::uint16_t address)>;

struct Readout {
    std::function<int(const Peek&)> read;
    std::optional<std::uint16_t> address;  // of the byte that sets it, if one does
};

// By name as a test spells it: `bat[2].x`.
using Readouts = std::map<std::string, Readout>;

}  // namespace woodgrain
