#include "compiler/sema/controls.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/diagnostics.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

struct Control {
    std::string_view name;
    RegisterBit bit;
};

constexpr auto controls = std::to_array<Control>({
    {"joy0up", {"SWCHA", 0x280, 0x10}},
    {"joy0down", {"SWCHA", 0x280, 0x20}},
    {"joy0left", {"SWCHA", 0x280, 0x40}},
    {"joy0right", {"SWCHA", 0x280, 0x80}},
    {"joy1up", {"SWCHA", 0x280, 0x01}},
    {"joy1down", {"SWCHA", 0x280, 0x02}},
    {"joy1left", {"SWCHA", 0x280, 0x04}},
    {"joy1right", {"SWCHA", 0x280, 0x08}},
    {"joy0fire", {"INPT4", 0x0C, 0x80}},
    {"joy1fire", {"INPT5", 0x0D, 0x80}},
    {"switchreset", {"SWCHB", 0x282, 0x01}},
    {"switchselect", {"SWCHB", 0x282, 0x02}},
    {"switchbw", {"SWCHB", 0x282, 0x08}},
    {"switchleftb", {"SWCHB", 0x282, 0x40}},
    {"switchrightb", {"SWCHB", 0x282, 0x80}},
});

struct Pair {
    std::string_view first;
    std::string_view second;
    RegisterBit bit;
};

constexpr auto pairs = std::to_array<Pair>({
    {"missile0", "player1", {"CXM0P", 0, 0x80}},
    {"missile0", "player0", {"CXM0P", 0, 0x40}},
    {"missile1", "player0", {"CXM1P", 1, 0x80}},
    {"missile1", "player1", {"CXM1P", 1, 0x40}},
    {"player0", "playfield", {"CXP0FB", 2, 0x80}},
    {"player0", "ball", {"CXP0FB", 2, 0x40}},
    {"player1", "playfield", {"CXP1FB", 3, 0x80}},
    {"player1", "ball", {"CXP1FB", 3, 0x40}},
    {"missile0", "playfield", {"CXM0FB", 4, 0x80}},
    {"missile0", "ball", {"CXM0FB", 4, 0x40}},
    {"missile1", "playfield", {"CXM1FB", 5, 0x80}},
    {"missile1", "ball", {"CXM1FB", 5, 0x40}},
    {"ball", "playfield", {"CXBLPF", 6, 0x80}},
    {"player0", "player1", {"CXPPMM", 7, 0x80}},
    {"missile0", "missile1", {"CXPPMM", 7, 0x40}},
});

constexpr std::array<std::string_view, 6> objects{"player0", "player1", "missile0", "missile1", "ball", "playfield"};

std::string object_name(const Word& written) {
    std::string name = to_lower(written.text);
    if (is_collision_object(name)) return name;
    if (name.size() == 7 && name.starts_with("player") && is_digit(name[6])) {
        throw InputError(written.span, fmt::format("`collision` can't tell when `{}` touches this", written.text),
                         "the console has only `player0` and `player1`, and draws every further sprite as `player1`");
    }
    throw InputError(written.span, fmt::format("there is no object `{}`", written.text), suggest_choice(name, objects));
}

}  // namespace

std::optional<RegisterBit> control_bit(std::string_view name) {
    const std::string lower = to_lower(name);
    for (const Control& control : controls) {
        if (lower == control.name) return control.bit;
    }
    return std::nullopt;
}

std::vector<std::string_view> control_names() {
    std::vector<std::string_view> names;
    names.reserve(controls.size());
    for (const Control& control : controls) names.push_back(control.name);
    names.insert(names.end(), further_control_names().begin(), further_control_names().end());
    return names;
}

const std::vector<std::string>& further_control_names() {
    static const std::vector<std::string> all = [] {
        std::vector<std::string> names;
        for (const int port : {0, 1}) {
            names.push_back(fmt::format("joy{}fire2", port));
            for (const char* part : {"left", "right", "fire"}) names.push_back(fmt::format("driving{}{}", port, part));
            for (const char* part : {"key", "star", "hash"}) names.push_back(fmt::format("keypad{}{}", port, part));
            for (int digit = 0; digit <= 9; ++digit) names.push_back(fmt::format("keypad{}key{}", port, digit));
        }
        return names;
    }();
    return all;
}

bool is_collision_object(std::string_view name) { return std::ranges::find(objects, to_lower(name)) != objects.end(); }

RegisterBit collision_bit(const Word& first, const Word& second) {
    const std::string a = object_name(first);
    const std::string b = object_name(second);
    for (const Pair& pair : pairs) {
        if ((pair.first == a && pair.second == b) || (pair.first == b && pair.second == a)) return pair.bit;
    }
    throw InputError(second.span, fmt::format("`{}` can't collide with itself", second.text));
}

}  // namespace woodgrain::compiler
