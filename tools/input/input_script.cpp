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

// What a line leaves held, once any later controls have had their turn.
emu::Controls left_held(const InputScript& script, FrameNumber line) {
    if (!script.later_controls.contains(line)) return script.controls_at(line);
    return std::prev(script.later_controls.upper_bound(line))->second;
}

// Gives whether the frame ended within ten seconds, or throws if it did not and this was its last chance.
bool run_to_end_of_frame(emu::Console& console, bool is_last_chance) {
    if (!is_last_chance) return console.run_to_next_frame(emu::Cycles{10 * emu::cycles_per_second(console.tv())});
    console.is_past_start_up() ? console.run_frame() : console.run_to_first_frame();
    return true;
}

void play_controls(emu::Console& console, const InputScript& script, FrameNumber frame) {
    const bool is_ahead = frame > 0 && console.bookmark() >= frame;
    FrameNumber line = is_ahead ? console.bookmark() : frame;
    console.set_controls(is_ahead ? left_held(script, line) : script.controls_at(line));
    if (!is_ahead && play_later_controls(console, script, line)) return;
    for (auto next = script.controls.upper_bound(line); !run_to_end_of_frame(console, next == script.controls.end());
         ++next) {
        line = next->first;
        console.set_bookmark(line);
        console.set_controls(next->second);
        if (play_later_controls(console, script, line)) return;
    }
}

}  // namespace

void make_poke(emu::Console& console, const Poke& poke) {
    const int kept = console.peek(poke.address) & ~poke.mask;
    console.poke(poke.address, static_cast<std::uint8_t>(kept | (poke.value & poke.mask)));
}

emu::Controls with_paddles_kept(emu::Controls now, const emu::Controls& before) {
    for (std::size_t paddle = 0; paddle < now.paddles.size(); ++paddle) {
        if (!now.paddles[paddle]) now.paddles[paddle] = before.paddles[paddle];
    }
    return now;
}

bool is_pressing(const emu::Controls& controls) {
    const emu::Controls idle;
    return controls.joysticks != idle.joysticks || controls.keypads != idle.keypads || controls.switches.reset ||
           controls.switches.select;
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

void InputScript::add_controls(const InputScript& other, FrameNumber delay) {
    for (const FrameNumber frame : other.power_cycles) power_cycles.insert(frame + delay);
    for (const auto& [frame, held] : other.controls) {
        later_controls.erase(frame + delay);
        controls.insert_or_assign(frame + delay, with_paddles_kept(held, controls_at(frame + delay)));
        for (auto [later, end] = other.later_controls.equal_range(frame); later != end; ++later)
            add_later_controls(frame + delay, later->second);
    }
    for (auto entry = controls.upper_bound(delay); entry != controls.end(); ++entry)
        entry->second = with_paddles_kept(entry->second, controls_at(entry->first - 1));
}

void InputScript::add_poke(FrameNumber first, FrameNumber last, Poke poke) {
    if (first == last) {
        pokes.emplace(first, poke);
    } else {
        held_pokes.push_back({first, last, poke});
    }
}

FrameNumber InputScript::last_frame() const {
    FrameNumber last =
        std::max(controls.empty() ? 0 : controls.rbegin()->first, pokes.empty() ? 0 : pokes.rbegin()->first);
    for (const HeldPoke& held : held_pokes) last = std::max(last, held.last);
    return power_cycles.empty() ? last : std::max(last, *power_cycles.rbegin());
}

void InputScript::forget_after(FrameNumber frame) {
    controls.erase(controls.upper_bound(frame), controls.end());
    later_controls.erase(later_controls.upper_bound(frame), later_controls.end());
    pokes.erase(pokes.upper_bound(frame), pokes.end());
    power_cycles.erase(power_cycles.upper_bound(frame), power_cycles.end());
    for (HeldPoke& held : held_pokes) held.last = std::min(held.last, frame);
    std::erase_if(held_pokes, [](const HeldPoke& held) { return held.last < held.first; });
}

InputScript InputScript::played_by(const emu::Console& console) const {
    InputScript played = *this;
    played.forget_after(std::max(console.frame_number(), console.bookmark()));
    return played;
}

void play_start_up(emu::Console& console, const InputScript& script) {
    if (!console.is_past_start_up()) play_controls(console, script, 0);
}

void play_frame(emu::Console& console, const InputScript& script) {
    play_start_up(console, script);
    const FrameNumber frame = console.frame_number() + 1;
    if (script.power_cycles.contains(frame)) {
        console.power_cycle();
        console.set_controls(script.controls_at(frame - 1));
        console.run_to_first_frame();
    }
    for (const HeldPoke& held : script.held_pokes) {
        if (held.first <= frame && frame <= held.last) make_poke(console, held.poke);
    }
    for (auto [entry, end] = script.pokes.equal_range(frame); entry != end; ++entry) make_poke(console, entry->second);
    play_controls(console, script, frame);
}

}  // namespace woodgrain::tools
