// Everything that is done to a console from outside, by frame. The same script always gives the same play.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "emu/console/console.h"

namespace woodgrain::tools {

// Frames count from 1. Frame 0 is the start-up code before the first.
using FrameNumber = std::int64_t;
inline constexpr FrameNumber most_frames = 10'000'000;

// Sets the bits of `mask` in a byte of RAM.
struct Poke {
    emu::Address address = 0;
    std::uint8_t value = 0;
    std::uint8_t mask = 0xFF;
};

void make_poke(emu::Console& console, const Poke& poke);

// The same poke at the start of each of these frames.
struct HeldPoke {
    FrameNumber first = 0;
    FrameNumber last = 0;
    Poke poke;
};

// A paddle stays where it was last turned, and cannot be unplugged.
emu::Controls with_paddles_kept(emu::Controls now, const emu::Controls& before);

// Whether anything is held that springs back, as the difficulty switches and paddles do not.
bool is_pressing(const emu::Controls& controls);

struct InputScript {
    static constexpr std::size_t most_later_controls = 8;  // in one frame

    std::map<FrameNumber, emu::Controls> controls;  // held from the start of that frame until the next entry
    std::multimap<FrameNumber, Poke> pokes;         // made at the start of that frame
    // For a game that waits without drawing. Each takes over once that frame has gone on for another quarter of a
    // second, and the last is held from the next frame on in any case.
    std::multimap<FrameNumber, emu::Controls> later_controls;
    std::vector<HeldPoke> held_pokes;    // made before the others
    std::set<FrameNumber> power_cycles;  // each of these frames starts as frame 1 does
    emu::ControllerChoices ports{};      // what the console must have plugged in

    emu::Controls controls_at(FrameNumber frame) const;  // as it starts
    void add_later_controls(FrameNumber frame, const emu::Controls& held);
    // Adds another script's controls, `delay` frames later than it has them.
    void add_controls(const InputScript& other, FrameNumber delay);
    void add_poke(FrameNumber first, FrameNumber last, Poke poke);
    FrameNumber last_frame() const;
    void forget_after(FrameNumber frame);
    // As much of it as has brought the console to where it is.
    InputScript played_by(const emu::Console& console) const;
};

// Runs a console from power-on to the start of frame 1; play_frame does so when it must. Throws EmulationError.
void play_start_up(emu::Console& console, const InputScript& script);
// Runs the console's next frame. After each ten seconds that it goes on, the next line of controls applies at once, and
// the console's bookmark keeps that line's frame. Throws EmulationError.
void play_frame(emu::Console& console, const InputScript& script);

}  // namespace woodgrain::tools
