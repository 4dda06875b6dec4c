// The TIA's registers and the geometry of a scanline, under the names of the Stella Programmer's Guide.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace woodgrain::emu::tia {

// clang-format off
enum class Register : std::uint8_t {
    vsync, vblank, wsync, rsync, nusiz0, nusiz1, colup0, colup1, colupf, colubk, ctrlpf, refp0, refp1, pf0, pf1, pf2,
    resp0, resp1, resm0, resm1, resbl, audc0, audc1, audf0, audf1, audv0, audv1, grp0, grp1, enam0, enam1, enabl,
    hmp0, hmp1, hmm0, hmm1, hmbl, vdelp0, vdelp1, vdelbl, resmp0, resmp1, hmove, hmclr, cxclr,
};
// clang-format on
inline constexpr std::size_t register_count = 64;

constexpr std::size_t index_of(Register reg) { return static_cast<std::size_t>(reg); }

// The colour clocks from the end of a write's cycle until it takes effect. Only HMOVE's outlasts the next cycle.
inline constexpr auto write_delays = [] {
    using enum Register;
    std::array<std::uint8_t, register_count> delays{};
    for (const Register reg : {vblank, refp0, refp1, grp0, grp1, enam0, enam1, enabl}) delays[index_of(reg)] = 1;
    for (const Register reg : {pf0, pf1, pf2, hmp0, hmp1, hmm0, hmm1, hmbl, hmclr}) delays[index_of(reg)] = 2;
    delays[index_of(hmove)] = 6;
    return delays;
}();

// Colour clocks since power-on. A plain `int clock` counts from the start of a scanline.
using Time = std::int64_t;

inline constexpr int clocks_per_cycle = 3;
inline constexpr int line_clocks = 228;
inline constexpr int line_pixels = 160;
inline constexpr int blank_clocks = line_clocks - line_pixels;
inline constexpr int hmove_blank_clocks = blank_clocks + 8;  // an early HMOVE lengthens the blank
inline constexpr int rsync_clocks = 3;                       // that a line lasts after RSYNC

// In the order of their RES and HM registers.
enum Object : std::uint8_t { player0, player1, missile0, missile1, ball, playfield };
inline constexpr std::size_t movable_count = 5;
// Bit n is Object n.
using ObjectSet = unsigned;

// The fifteen latches, two to a read register: D6 is the even bit and D7 the odd.
using Collisions = std::uint16_t;

struct CollisionLatch {
    Object first;
    Object second;
    int bit;
};
// clang-format off
inline constexpr std::array<CollisionLatch, 15> collision_latches{{
    {missile0, player0, 0},   {missile0, player1, 1},    // CXM0P
    {missile1, player1, 2},   {missile1, player0, 3},    // CXM1P
    {player0, ball, 4},       {player0, playfield, 5},   // CXP0FB
    {player1, ball, 6},       {player1, playfield, 7},   // CXP1FB
    {missile0, ball, 8},      {missile0, playfield, 9},  // CXM0FB
    {missile1, ball, 10},     {missile1, playfield, 11}, // CXM1FB
    {ball, playfield, 13},                               // CXBLPF
    {missile0, missile1, 14}, {player0, player1, 15},    // CXPPMM
}};
// clang-format on

enum class Priority : std::uint8_t { players_first, score, playfield_first };

// Colours are stored as pixels are: the register's value >> 1.
struct Palette {
    std::array<std::uint8_t, 2> player{};
    std::uint8_t playfield = 0;
    std::uint8_t background = 0;
    Priority priority = Priority::players_first;
    bool blanked = false;
};

inline constexpr auto reversed_bits = [] {
    std::array<std::uint8_t, 256> table{};
    for (unsigned byte = 1; byte < table.size(); ++byte) {
        table[byte] = static_cast<std::uint8_t>(table[byte >> 1] >> 1 | (byte & 1) << 7);
    }
    return table;
}();

}  // namespace woodgrain::emu::tia
