// The moments of a play, and the changes that a debugger has made to memory at some of them.
#pragma once

#include <compare>
#include <limits>
#include <map>

#include "tools/input/input_script.h"

namespace woodgrain::tools {

// Two ticks follow each instruction. At the first, its own statement is still shown; at the second, the next one is.
struct Moment {
    static constexpr std::int64_t end_of_frame = std::numeric_limits<std::int64_t>::max();

    FrameNumber frame = 0;  // 0 is the start-up
    std::int64_t tick = 0;

    bool operator==(const Moment&) const = default;
    auto operator<=>(const Moment&) const = default;  // NOLINT(modernize-use-nullptr): misreads <=>
};

using Edits = std::multimap<Moment, Poke>;

// As play_frame, but makes that frame's edits on the way.
void play_edited_frame(emu::Console& console, const InputScript& script, const Edits& edits);

}  // namespace woodgrain::tools
