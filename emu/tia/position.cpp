#include "emu/tia/position.h"

#include <algorithm>

namespace woodgrain::emu::tia {

constinit const Position::Distances Position::distances = [] {
    Distances table{};
    for (std::size_t copies = 0; copies < table.size(); ++copies) {
        for (int count = 0; count < line_pixels; ++count) {
            int until = never;
            int since = never;
            for (std::size_t copy = 0; copy < copy_counts.size(); ++copy) {
                if ((copies >> copy & 1) == 0) continue;
                const int ahead = (copy_counts[copy] - count + line_pixels) % line_pixels;
                until = std::min(until, ahead);
                since = std::min(since, line_pixels - ahead);
            }
            table[copies][static_cast<std::size_t>(count)] = {static_cast<std::uint8_t>(until),
                                                              static_cast<std::uint8_t>(since)};
        }
    }
    return table;
}();

}  // namespace woodgrain::emu::tia
