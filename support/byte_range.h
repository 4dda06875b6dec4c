// How the compiler tells the tools to read a name that has no byte of its own, such as `theme.playing`.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace woodgrain {

struct ByteRange {
    std::uint16_t address = 0;
    int least = 0;
    int most = 0;
};

// By name. Each is 1 while all of its bytes are within their ranges, and 0 otherwise, or if it has none.
using RangeFlags = std::map<std::string, std::vector<ByteRange>>;

}  // namespace woodgrain
