#include "tools/explore/moves.h"

#include <array>
#include <numeric>
#include <utility>

namespace woodgrain::tools {

emu::Controls let_go(emu::Controls held) {
    emu::Controls idle{.switches = held.switches, .paddles = held.paddles};
    idle.switches.reset = idle.switches.select = false;
    return idle;
}

emu::Controls nudge(emu::Controls held, std::size_t number) {
    emu::Controls next = let_go(held);
    auto& [left, right] = next.joysticks;
    switch (number) {
        case 1: left.fire = right.fire = true; break;
        case 3: next.switches.reset = true; break;
        case 5: left.up = left.left = right.up = right.left = next.switches.select = true; break;
        case 6: left.down = left.right = right.down = right.right = true; break;
        default: break;
    }
    return next;
}

void append_move(Moves& moves, const Move& move) {
    if (!moves.empty() && moves.back().controls == move.controls && moves.back().nudges == move.nudges) {
        moves.back().frames += move.frames;
    } else {
        moves.push_back(move);
    }
}

FrameNumber frames_in(std::span<const Move> moves) {
    FrameNumber frames = 0;
    for (const Move& move : moves) frames += move.frames;
    return frames;
}

InputScript script_of_route(const Route& route, InputScript opening) {
    InputScript script = std::move(opening);
    script.forget_after(route.opening_frames);
    FrameNumber frame = route.opening_frames + 1;
    for (const Move& move : route.moves) {
        for (const FrameNumber end = frame + move.frames; frame < end; ++frame) {
            if (script.controls_at(frame) != move.controls) script.controls[frame] = move.controls;
            for (std::size_t number = 0; number < move.nudges; ++number)
                script.add_later_controls(frame, nudge(move.controls, number));
        }
    }
    return script;
}

std::size_t Dice::weighted(std::span<const double> weights) {
    constexpr double two_to_minus_53 = 0x1p-53;
    double left =
        static_cast<double>(roll() >> 11) * two_to_minus_53 * std::accumulate(weights.begin(), weights.end(), 0.0);
    std::size_t chosen = 0;
    for (std::size_t index = 0; index < weights.size() && left >= 0; ++index) {
        if (weights[index] > 0) chosen = index;
        left -= weights[index];
    }
    return chosen;
}

RandomPlayer::RandomPlayer(std::uint64_t seed, const emu::Controls& held, const emu::Console& console)
    : dice_(seed),
      held_(held),
      controllers_{console.controller(0), console.controller(1)},
      longest_hold_(std::size_t{2} << (2 * dice_.below(4))),
      uses_diagonals_(dice_.one_in(2)),
      uses_both_sticks_(dice_.one_in(2)),
      uses_switches_(dice_.one_in(6)) {}

Move RandomPlayer::next_move() {
    held_ = let_go(held_);
    work(0);
    if (uses_both_sticks_) work(1);
    for (std::optional<std::uint8_t>& paddle : held_.paddles) {
        if (paddle && dice_.one_in(2)) paddle = static_cast<std::uint8_t>(dice_.roll());
    }
    if (uses_switches_ && dice_.one_in(4)) flip_switches();
    return {held_, static_cast<FrameNumber>(1 + dice_.below(longest_hold_))};
}

void RandomPlayer::work(std::size_t port) {
    const emu::Controller controller = controllers_[port];
    if (controller == emu::Controller::keypad) {
        if (dice_.one_in(2)) held_.keypads[port].press(static_cast<emu::Key>(dice_.below(emu::key_names.size())));
    } else if (controller != emu::Controller::savekey) {
        push(held_.joysticks[port]);
        held_.joysticks[port].fire2 = controller == emu::Controller::genesis && dice_.one_in(3);
    }
}

// A real stick cannot be pushed both ways at once.
void RandomPlayer::push(emu::Joystick& stick) {
    std::size_t across = dice_.below(3);
    std::size_t along = dice_.below(3);
    if (!uses_diagonals_ && across != 0 && along != 0) (dice_.one_in(2) ? across : along) = 0;
    stick.left = across == 1;
    stick.right = across == 2;
    stick.up = along == 1;
    stick.down = along == 2;
    stick.fire = dice_.one_in(3);
}

void RandomPlayer::flip_switches() {
    emu::Switches& switches = held_.switches;
    const std::array choices{&switches.reset,
                             &switches.reset,
                             &switches.select,
                             &switches.select,
                             &switches.black_and_white,
                             &switches.left_difficulty_a,
                             &switches.right_difficulty_a};
    bool& flipped = *choices[dice_.below(choices.size())];
    flipped = !flipped;
}

}  // namespace woodgrain::tools
