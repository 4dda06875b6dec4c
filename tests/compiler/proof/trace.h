// All that can be seen of a run from outside, in order.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace woodgrain::proof {

// A cell is empty where the language does not say what it holds.
using Memory = std::array<std::optional<std::uint8_t>, 256>;

struct Event {
    enum class Kind { read, write, drawscreen };
    Kind kind = Kind::drawscreen;
    int address = 0;  // of the register
    int value = 0;    // that is written

    bool operator==(const Event&) const = default;
};

struct Snapshot {
    Memory cells;
    std::map<std::string, int> variables;  // the global `var`s, as `v1` or `v2[0]`, in their units
};

struct Trace {
    std::vector<Event> events;
    std::vector<Snapshot> snapshots;  // at each drawscreen
};

}  // namespace woodgrain::proof
