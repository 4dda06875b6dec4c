#include "emu/input/input_script.h"

#include <algorithm>

namespace woodgrain::emu {

Controls with_paddles_kept(Controls now, const Controls& before) {
    for (std::size_t paddle = 0; paddle < now.paddles.size(); ++paddle) {
        if (!now.paddles[paddle]) now.paddles[paddle] = before.paddles[paddle];
    }
    return now;
}

Controls InputScript::controls_at(FrameNumber frame) const {
    const auto later = controls.upper_bound(frame);
    return later == controls.begin() ? Controls{} : std::prev(later)->second;
}

FrameNumber InputScript::last_frame() const {
    return std::max(controls.empty() ? 0 : controls.rbegin()->first, pokes.empty() ? 0 : pokes.rbegin()->first);
}

void InputScript::forget_after(FrameNumber frame) {
    controls.erase(controls.upper_bound(frame), controls.end());
    pokes.erase(pokes.upper_bound(frame), pokes.end());
}

void play_start_up(Console& console, const InputScript& script) {
    console.set_controls(script.controls_at(0));
    console.run_to_first_frame();
}

void play_frame(Console& console, const InputScript& script) {
    const FrameNumber frame = console.frame_number() + 1;
    if (frame == 1) play_start_up(console, script);
    console.set_controls(script.controls_at(frame));
    for (auto [entry, end] = script.pokes.equal_range(frame); entry != end; ++entry) {
        const Poke& poke = entry->second;
        const int kept = console.peek(poke.address) & ~poke.mask;
        console.poke(poke.address, static_cast<std::uint8_t>(kept | (poke.value & poke.mask)));
    }
    console.run_frame();
}

}  // namespace woodgrain::emu
