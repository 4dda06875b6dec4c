// The controls that the explorer holds: how they are chosen, and how they become a script.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "tools/input/input_script.h"

namespace woodgrain::tools {

struct Move {
    emu::Controls controls;
    FrameNumber frames = 1;
    std::size_t nudges = 0;  // that each of those frames needed before it would end
};
using Moves = std::vector<Move>;

// A way to some moment of a game.
struct Route {
    FrameNumber opening_frames = 0;  // of the user's own script, which come first
    Moves moves;
};

// What is tried, in turn, on a game that waits without drawing: letting go, then each button that might start it.
emu::Controls nudge(emu::Controls held, std::size_t number);
emu::Controls let_go(emu::Controls held);

void append_move(Moves& moves, const Move& move);
FrameNumber frames_in(std::span<const Move> moves);
InputScript script_of_route(const Route& route, InputScript opening);

// The engine's output is fixed by the standard, where a distribution's is not.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    std::uint64_t roll() { return engine_(); }
    std::size_t below(std::size_t limit) { return static_cast<std::size_t>(engine_() % limit); }
    bool one_in(std::size_t odds) { return below(odds) == 0; }
    // An index, with a chance in proportion to its weight.
    std::size_t weighted(std::span<const double> weights);

private:
    std::mt19937_64 engine_;
};

// Plays at random, in a style that it picks for itself: quick or slow, with one stick or both.
class RandomPlayer {
public:
    RandomPlayer(std::uint64_t seed, const emu::Controls& held, const emu::Console& console);

    Move next_move();

private:
    void work(std::size_t port);
    void push(emu::Joystick& stick);
    void flip_switches();

    Dice dice_;
    emu::Controls held_;
    std::array<emu::Controller, 2> controllers_;
    std::size_t longest_hold_;
    bool uses_diagonals_;
    bool uses_both_sticks_;
    bool uses_switches_;
};

}  // namespace woodgrain::tools
