#include "emu/controllers/detect_controller.h"

#include <algorithm>
#include <charconv>
#include <string>

namespace woodgrain::emu {

namespace {

// Each list is of byte strings in hexadecimal, parted by spaces. Nearly all are a read of an input and a test of it.
struct PortClues {
    std::string_view savekey;
    std::string_view quadtari;
    std::string_view fire_button;
    std::string_view first_column;
    std::string_view second_column;
    std::string_view genesis_button;
};

constexpr std::array<PortClues, 2> port_clues{{
    {.savekey = "",
     .quadtari = "515541444C",
     .fire_button = "240C10 240C30 243C10 243C30 A40C30 A43C30 A43C8C A50C0A A50C10 A50C25 A50C30 A50C8D A50C2980 "
                    "A53C10 A53C2A A53C30 A53C2980 A53C253D10 A53C253D30 A60C30 A60C8E A63C30 A63C8E A980240CD0 "
                    "AD0C002980 B40C30",
     .first_column = "240830 243830 A43830 A53810 A60830 B53830 B5382980D0",
     .second_column = "240930 243910 243930 A43930 A53910 A60930 B53830 B5382980D0",
     .genesis_button = "240910 240930 243910 243930 250910 253930 A40930 A43930 A4398C A50910 A50929 A50930 A5098D "
                       "A53910 A53930 A5396A A60930 A6098E A6398E"},
    {.savekey = "A9088D8002A90C8D81 A9088D8002EAA90C8D A9188D80024A8D8102 A2088E8002A20C8E81",
     .quadtari = "5155414452",
     .fire_button = "240D10 240D30 243D10 243D30 A43D30 A50D10 A50D25 A50D30 A53D10 A53D30 A53D2980 A60D30 A63D30 "
                    "A980240DD0 AD0D002980",
     .first_column = "240A10 240A30 243A30 A43A30 A53A10 A60A30 B5382980D0",
     .second_column = "240B10 240B30 243B30 A43B30 A53B10 A60B30 B5382980D0",
     .genesis_button = "240B10 240B30 243B10 243B30 250B10 A50B10 A50B30 A53B10 A53B30 A63B8E"},
}};

// An index may reach either port's button.
constexpr std::string_view either_fire_button =
    "B50C10 B50C30 B50C2980 B53C10 B53C30 B53C2980 B5382980D0 B90C0010 B90C0030 B93C0010 B93C0030";
constexpr std::string_view either_quadtari = "1B1F0B0E1E0B1C13 5155414454415249";
// Tables that decode a trackball or a mouse.
constexpr std::string_view pointer_tables =
    "000181018203 000787078801 008101000283 008201030200 008707000881 008807010800 040000000501 050704060D0F "
    "0A08080A0200 0C0804000D09";

bool has_clue(std::string_view rom, std::string_view clues) {
    std::string bytes;
    while (!clues.empty()) {
        std::uint8_t byte = 0;
        std::from_chars(clues.data(), clues.data() + 2, byte, 16);
        bytes += static_cast<char>(byte);
        clues.remove_prefix(2);
        if (!clues.empty() && clues.front() != ' ') continue;
        if (rom.find(bytes) != std::string_view::npos) return true;
        bytes.clear();
        clues.remove_prefix(std::min<std::size_t>(clues.size(), 1));
    }
    return false;
}

}  // namespace

Controller detect_controller(std::span<const std::uint8_t> rom, std::size_t port) {
    const auto has = [text = std::string_view(reinterpret_cast<const char*>(rom.data()), rom.size())](
                         std::string_view clues) { return has_clue(text, clues); };
    const PortClues& clues = port_clues.at(port);
    if (has(clues.savekey)) return Controller::savekey;
    const bool is_keypad = has(clues.first_column) && has(clues.second_column);
    if (!is_keypad && !has(clues.genesis_button)) return Controller::joystick;
    // Paddles are read through the same inputs, but not with the fire button.
    if (!has(clues.fire_button) && !has(either_fire_button)) return Controller::joystick;
    if (has(clues.quadtari) || has(either_quadtari) || has(pointer_tables)) return Controller::joystick;
    return is_keypad ? Controller::keypad : Controller::genesis;
}

}  // namespace woodgrain::emu
