#include "tools/input/input_script.h"

#include <algorithm>

namespace woodgrain::tools {
namespace {

// Gives whether the frame ended before the last of them was taken up.
bool play_later_controls(emu::Console& console, const InputScript& script, FrameNumber frame) {
    for (auto [entry, end] = script.later_controls.equal_range(frame); entry != end; ++entry) {
        if (console.run_to_next_frame(emu::Cycles{emu::cycles_per_second(console.tv()) / 4})) return true;
        console.set_controls(entry->second);
    }
    return false;
}

}  // namespace

emu::Controls with_paddles_kept(emu::Controls now, const emu::Controls& before) {
    for (std::size_t paddle = 0; paddle < now.paddles.size(); ++paddle) {
        if (!now.paddles[paddle]) now.paddles[paddle] = before.paddles[paddle];
    }
    return now;
}

bool is_pressing(const emu::Controls& controls) {
    return controls.joysticks != emu::Controls{}.joysticks || controls.switches.reset || controls.switches.select;
}

emu::Controls InputScript::controls_at(FrameNumber frame) const {
    const auto next = controls.upper_bound(frame);
    if (next == controls.begin()) return {};
    const auto& [since, held] = *std::prev(next);
    if (since == frame || !later_controls.contains(since)) return held;
    return std::prev(later_controls.upper_bound(since))->second;
}

void InputScript::add_later_controls(FrameNumber frame, const emu::Controls& held) {
    controls.try_emplace(frame, controls_at(frame));
    const auto [first, end] = later_controls.equal_range(frame);
    const emu::Controls& last = first == end ? controls.at(frame) : std::prev(end)->second;
    later_controls.emplace(frame, with_paddles_kept(held, last));
}

FrameNumber InputScript::last_frame() const {
    return std::max(controls.empty() ? 0 : controls.rbegin()->first, pokes.empty() ? 0 : pokes.rbegin()->first);
}

void InputScript::forget_after(FrameNumber frame) {
    controls.erase(controls.upper_bound(frame), controls.end());
    later_controls.erase(later_controls.upper_bound(frame), later_controls.end());
    pokes.erase(pokes.upper_bound(frame), pokes.end());
}

void play_start_up(emu::Console& console, const InputScript& script) {
    if (console.is_past_start_up()) return;
    console.set_controls(script.controls_at(0));
    if (!play_later_controls(console, script, 0)) console.run_to_first_frame();
}

void play_frame(emu::Console& console, const InputScript& script) {
    play_start_up(console, script);
    const FrameNumber frame = console.frame_number() + 1;
    console.set_controls(script.controls_at(frame));
    for (auto [entry, end] = script.pokes.equal_range(frame); entry != end; ++entry) {
        const Poke& poke = entry->second;
        const int kept = console.peek(poke.address) & ~poke.mask;
        console.poke(poke.address, static_cast<std::uint8_t>(kept | (poke.value & poke.mask)));
    }
    if (!play_later_controls(console, script, frame)) console.run_frame();
}

}  // namespace woodgrain::tools
