// A program's sheets, animations and actors once they are checked, whichever files they came from.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "compiler/assets/pictures.h"
#include "compiler/features/animation/names.h"
#include "compiler/syntax/ast.h"

namespace woodgrain::compiler::animation {

using assets::Picture;
using assets::sprite_width;
using assets::Strip;

constexpr int most_animations = 255;
constexpr int most_steps = 255;  // in one animation
constexpr int most_ticks = 255;
constexpr int most_passes = 255;
constexpr int most_pictures = 4096;  // in one sheet
constexpr int most_in_array = 64;
constexpr int most_rows = 250;
constexpr int widest_picture = 10 * sprite_width;
constexpr int for_ever = 0;  // as a count of passes

using Bytes = std::vector<std::uint8_t>;

struct Sheet {
    Word name;
    std::vector<Picture> pictures;                                    // all equally wide
    int width = sprite_width;                                         // without the padding of the last strip
    std::string file;                                                 // empty if it is written in the program
    std::optional<std::pair<std::size_t, assets::Transform>> origin;  // the sheet that it is a changed copy of
};

// In a picture's own pixels and rows, from its top left.
struct Rectangle {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

struct Step {
    int picture = 0;
    int dx = 0;
    int dy = 0;
    int ticks = 1;
    bool has_own_speed = false;  // which that of a `play` does not replace
    std::set<std::string> marks;
    std::optional<Rectangle> box;
    std::optional<Word> sound;
};

// What one of the actor's sprites shows, and where.
struct Part {
    int dx = 0;
    int dy = 0;
    int plus = 0;
    std::size_t strip = 0;
    bool flips_x = false;
    bool flips_y = false;

    auto members() const { return std::tie(dx, dy, plus, strip, flips_x, flips_y); }
    std::strong_ordering operator<=>(const Part& other) const { return members() <=> other.members(); }
};

struct Animation {
    Word name;
    std::size_t sheet = 0;
    std::vector<Step> steps;
    std::vector<Part> parts{Part{}};  // the first sprite's too
    int passes = 1;
    bool bounces = false;
    bool reverses = false;
    int skipped_steps = 0;  // at the start of the first pass
    std::optional<int> hold;
    std::optional<std::size_t> then;
};

// A step as a pass comes to it.
struct Visit {
    int number = 0;
    bool is_backwards = false;
};

// What the animation enters on that pass, counted from 0, when it is played as declared.
std::vector<Visit> visits_of_pass(const Animation& animation, int pass);

struct Handler {
    enum class Event { change, step, mark, loop, done };

    Event event = Event::mark;
    Word name;  // of the event or mark
    ast::Destination label;
    SymbolId symbol{};  // of that label

    bool follows_entry() const { return event <= Event::mark; }
};

// One actor, or an array of them, which are its members.
struct Actor {
    Word name;
    bool is_array = false;
    int count = 1;
    std::vector<int> sprites;  // of all members
    int scale = 1;
    bool is_whole = false;          // declared without a mistake
    std::vector<Expr> variables;    // after `using`
    std::vector<Handler> handlers;  // in the order in which a tick calls them

    bool takes_turns() const { return count > std::ssize(sprites); }
    std::size_t sprites_each() const { return takes_turns() ? 1 : sprites.size() / static_cast<std::size_t>(count); }
    // The sprite that shows this part, for each member; or all that the members take turns on.
    std::vector<int> sprites_of_part(std::size_t part) const;
    bool hears_of_entry() const;
};

struct Library {
    std::vector<Sheet> sheets;
    std::vector<Animation> animations;
    std::vector<Actor> actors;
    std::set<std::string> marks;
    AnimationNames names;
};

// Whether `name` is one of every actor's own properties.
bool is_property(std::string_view name);
// The same, for those whose names no mark may take.
bool is_reserved_property(std::string_view name);
std::span<const std::string_view> property_names();

// The index of the item with this name.
template <typename Named>
std::optional<std::size_t> find_named(const std::vector<Named>& items, std::string_view name) {
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (items[index].name.text == name) return index;
    }
    return std::nullopt;
}

// Throws "there is no `kind` `name`", with the nearest of `known`.
[[noreturn]] void fail_unknown(std::string_view kind, const Word& name, const std::vector<std::string_view>& known);

template <typename Named>
std::size_t get_named(const std::vector<Named>& items, const Word& name, std::string_view kind) {
    if (const auto index = find_named(items, name.text)) return *index;
    std::vector<std::string_view> known;
    known.reserve(items.size());
    for (const Named& item : items) known.emplace_back(item.name.text);
    fail_unknown(kind, name, known);
}

// "1 step", "2 steps"
std::string counted(std::size_t count, std::string_view noun);

}  // namespace woodgrain::compiler::animation
