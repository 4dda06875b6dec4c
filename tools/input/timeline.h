// A console being played, which can go back in time.
//
// The play is kept as an input script, with a saved state every so often. Going back restores the state before the
// wanted frame and replays from there; playing on from an earlier frame replaces what had followed it.
#pragma once

#include <deque>
#include <optional>

#include "tools/input/input_script.h"

namespace woodgrain::tools {

class Timeline {
public:
    static constexpr FrameNumber frames_between_states = 30;
    static constexpr std::size_t most_states = 600;

    // `opening` is played first, and the player's controls count only once it is over.
    Timeline(emu::Console console, InputScript opening);

    // Runs one frame. If that throws EmulationError, the console is left at the frame before. A frame that never ended
    // may be waiting for the player, so the next call plays it again, with `held` following what was held before.
    void advance(const emu::Controls& held);
    // Goes back no further than frame 1, or the oldest state that is kept.
    void rewind(FrameNumber frames);

    const emu::Console& console() const { return console_; }
    FrameNumber frame() const { return console_.frame_number(); }
    // What leads from power-on to the present frame.
    InputScript played() const;

private:
    struct Checkpoint {
        FrameNumber frame = 0;
        emu::SavedState state;
    };

    void add_to_script(const emu::Controls& held);
    void return_to(FrameNumber target);

    emu::Console console_;
    InputScript script_;
    FrameNumber opening_end_;
    std::optional<FrameNumber> endless_frame_;
    std::deque<Checkpoint> checkpoints_;
};

}  // namespace woodgrain::tools
