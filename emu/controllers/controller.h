// What can be plugged into the console's two ports, and what a player does with it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace woodgrain::emu {

// Paddles are not here: they go with a joystick, whose lines they leave alone.
enum class Controller { joystick, keypad, genesis, driving, savekey };
inline constexpr std::array<std::string_view, 5> controller_names{"joystick", "keypad", "genesis", "driving",
                                                                  "savekey"};
constexpr std::string_view name_of(Controller kind) { return controller_names[static_cast<std::size_t>(kind)]; }

// Left, then right. Nothing where no choice has been made.
using ControllerChoices = std::array<std::optional<Controller>, 2>;

inline constexpr std::size_t savekey_size = 0x8000;

// In reading order.
enum class Key : std::uint8_t { one, two, three, four, five, six, seven, eight, nine, star, zero, hash };
inline constexpr std::array<std::string_view, 12> key_names{"1", "2", "3", "4",    "5", "6",
                                                            "7", "8", "9", "star", "0", "hash"};

// Also a Genesis pad, and a driving controller, which turns while `left` or `right` is held.
struct Joystick {
    bool up = false;
    bool down = false;
    bool left = false;
    bool right = false;
    bool fire = false;
    bool fire2 = false;  // a Genesis pad's C

    bool operator==(const Joystick&) const = default;
};

struct Keypad {
    std::uint16_t held = 0;  // a bit for each key

    void press(Key key) { held = static_cast<std::uint16_t>(held | 1U << static_cast<unsigned>(key)); }
    bool is_down(Key key) const { return (held >> static_cast<unsigned>(key) & 1) != 0; }
    bool operator==(const Keypad&) const = default;
};

}  // namespace woodgrain::emu
