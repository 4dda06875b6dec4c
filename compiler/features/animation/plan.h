// How the engine keeps an actor's state in this program, and where.
//
// The stored steps are numbered from 1, through all the animations, and `step` is 0 until the first `play`.
// Past 255 of them the numbers start again on a further page; no animation lies across two.
#pragma once

#include "compiler/features/animation/usage.h"
#include "compiler/ir/program.h"

namespace woodgrain::compiler::animation {

// Rows of a table that an index register and a page number reach between them.
struct RowPlace {
    int page = 0;
    int index = 0;
};

class Pages {
public:
    explicit Pages(int first_index) : first_index_(first_index) {}

    // Adds rows that stay on one page, and gives the first one's place.
    RowPlace add(int count);

    int count() const { return static_cast<int>(starts_.size()); }
    int row_count() const { return rows_; }
    int first_index() const { return first_index_; }
    int first_row(int page) const { return starts_[page]; }

private:
    int first_index_;
    int rows_ = 0;
    std::vector<int> starts_{0};
};

// How the engine finds the step that follows.
enum class Route {
    // Each row of the table knows its next. Passes that differ, by `bounce` or `times`, are rows of their own.
    fixed,
    // The rows are the steps as declared, and the actor's state holds its direction and its passes.
    steered,
};

enum class Timing {
    // The route is fixed, steps are short and nobody listens. Then one byte, the clock, tells all: 0 is stopped, and
    // the rest is the ticks that the step has left, with the bits below.
    simple,
    // The clock is the ticks left, and the flags say what happens after them. An actor is playing if it has ticks
    // left or `goes_on`, so the last tick of an animation is no more work than any other.
    full,
};

namespace simple_clock {
constexpr int goes_on = 0x80;  // another step follows
constexpr int fresh = 0x40;    // `play` has chosen the step, which is yet to be entered
constexpr int most_ticks = 64;
}  // namespace simple_clock

namespace flag {
// Set as a step is entered. After a `play`, only `goes_on` is: the step is yet to be entered.
constexpr int goes_on = 0x80;    // another step follows
constexpr int ends_pass = 0x20;  // this one is its pass's last
constexpr int continues = 0x10;  // the next is of the same `play`, not of a `then`
constexpr int progress = ends_pass | continues;

constexpr int paused = 0x40;     // where `bit` tests it
constexpr int flip_x = 0x08;     // as in REFPn and NUSIZn
constexpr int backwards = 0x04;  // beside both flips, so that one sum compares it with either
constexpr int flip_y = 0x02;
constexpr int bounces = 0x01;
}  // namespace flag

// What comes after a step, as flags.
namespace sequel {
constexpr int next_step = flag::goes_on | flag::continues;
constexpr int next_pass = flag::goes_on | flag::continues | flag::ends_pass;
constexpr int next_animation = flag::goes_on | flag::ends_pass;
constexpr int none = flag::ends_pass;
}  // namespace sequel

enum class Field { step, clock, flags, page, passes, speed };

struct ActorState {
    std::map<Field, Operand> fields;
    std::vector<std::string> variables;  // where they are, as the author would say it

    bool has(Field field) const { return fields.contains(field); }
    const Operand& operator[](Field field) const { return fields.at(field); }
    int address() const { return fields.at(Field::step).value.value_or(0); }
};

struct StoredStep {
    std::size_t animation = 0;
    int number = 0;             // within it
    bool is_backwards = false;  // on a fixed route
    bool ends_pass = false;     // going down the rows
    bool ends_animation = false;
    RowPlace place;
};

struct Plan {
    Library library;
    Usage usage;
    Route route = Route::fixed;
    Timing timing = Timing::simple;
    Pages step_pages{1};
    std::vector<StoredStep> steps;
    std::vector<RowPlace> first_steps;  // by animation; one that is never played has no steps there
    std::vector<ActorState> states;     // by actor
    // Actors that play, grouped by how their bytes lie. With X as an offset, each group shares all its code.
    std::vector<std::vector<std::size_t>> families;

    bool is_simple() const { return timing == Timing::simple; }
    bool is_steered() const { return route == Route::steered; }
    bool is_paged() const { return step_pages.count() > 1; }
    // With nothing else to hold, the flags byte is all flipx: 0, or anything else.
    bool flags_are_flip() const { return is_simple() && !usage.pauses && !usage.flips_y; }
    int flip_flags() const { return (usage.flips_x ? flag::flip_x : 0) | (usage.flips_y ? flag::flip_y : 0); }
    bool plays(std::size_t actor) const { return !usage.actors[actor].animations.empty(); }
    const Animation& animation_of(const StoredStep& step) const { return library.animations[step.animation]; }
    const Step& operator[](const StoredStep& step) const { return animation_of(step).steps[step.number]; }
    const std::vector<std::size_t>& family_of(std::size_t actor) const;
};

// Takes the actors' RAM from the memory model.
Plan make_plan(Library library, Usage usage, Analysis& analysis);

}  // namespace woodgrain::compiler::animation
