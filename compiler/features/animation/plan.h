// How the engine keeps an actor's state in this program, and where.
//
// Each plan is for a cast: an array, or those lone actors that can share an engine without paying in RAM for what
// only another uses.
//
// The stored steps are numbered from 1, through all the animations, and `step` is 0 until the first `play`.
// Past 255 of them the numbers start again on a further page; no animation lies across two.
#pragma once

#include <fmt/core.h>

#include "compiler/features/animation/usage.h"
#include "compiler/ir/program.h"
#include "compiler/sema/value.h"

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
    int end_row(int page) const { return page + 1 < count() ? starts_[page + 1] : rows_; }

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

// Of an actor that never turns round: `flipy` has changed since its picture was set.
constexpr int stale = backwards;
}  // namespace flag

// What comes after a step, as flags.
namespace sequel {
constexpr int next_step = flag::goes_on | flag::continues;
constexpr int next_pass = flag::goes_on | flag::continues | flag::ends_pass;
constexpr int next_animation = flag::goes_on | flag::ends_pass;
constexpr int none = flag::ends_pass;
}  // namespace sequel

enum class Field {
    step,
    clock,
    flags,
    page,
    passes,
    speed,
    slow,
    laps,  // in slow motion, the further times that the clock must run down from 255
    // What the last `play` gave, or 0.
    play_speed,
    play_then,  // the animation, plus 1
    play_hold,  // the number of an Ending
    hidden,     // where the flags have no bit to spare for it
    // The place of an actor that takes turns.
    x,
    y,
    // An array has just one of each.
    which,
    turn,  // the member that is drawn next
};

constexpr bool is_of_whole_array(Field field) { return field >= Field::which; }

// One of a sprite's variables, which takes another value while a hidden actor's picture is drawn.
struct ParkedByte {
    std::string_view pattern;  // as for SpriteCode
    std::size_t part = 0;
    Operand saved;  // members have theirs side by side
};

struct ActorState {
    std::map<Field, Operand> fields;  // an array's members have theirs side by side, from here
    std::vector<ParkedByte> parked;
    std::vector<std::string> variables;  // where they all are, as the author would say it

    bool has(Field field) const { return fields.contains(field); }
    const Operand& operator[](Field field) const { return fields.at(field); }
    int address() const { return fields.at(Field::step).value.value_or(0); }
};

// A lone actor, or one of an array.
struct Member {
    std::size_t actor = 0;
    Value index = Value::constant(0);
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
    const Library& library;
    const Symbols& symbols;
    std::vector<std::size_t> cast;
    Usage usage;  // by the cast
    SpriteRules rules;
    std::string suffix;  // tells its routines from another cast's
    Route route = Route::fixed;
    Timing timing = Timing::simple;
    // Only the engine sets its sprites' pictures, so a tick that enters no step need not set them again.
    bool keeps_pictures = false;
    Pages step_pages{1};
    std::vector<StoredStep> steps;
    std::vector<RowPlace> first_steps;  // by animation; one that is never played has no steps there
    std::vector<ActorState> states;     // by actor
    // Actors that play, grouped by how their bytes lie. With X as an offset, each group shares all its code.
    std::vector<std::vector<std::size_t>> families;

    // What holds for it holds for the whole cast: its scale, and whether it is an array.
    const Actor& leader() const { return library.actors[cast[0]]; }
    bool plays() const { return !steps.empty(); }
    bool is_simple() const { return timing == Timing::simple; }
    bool is_steered() const { return route == Route::steered; }
    bool is_paged() const { return step_pages.count() > 1; }
    // Otherwise the tick that enters a step is counted beforehand, in the table.
    bool counts_last() const { return usage.has_handlers || usage.sets_slow; }
    // With nothing else to hold, the flags byte is all flipx: 0, or anything else.
    bool flags_are_flip() const { return is_simple() && !usage.pauses && !usage.flips_y && !usage.hides; }
    int flip_flags() const { return (usage.flips_x ? flag::flip_x : 0) | (usage.flips_y ? flag::flip_y : 0); }
    // A bit that the cast has no other use for, or 0.
    int hidden_flag() const;
    // Those that outlast a `play`.
    int lasting_flags() const { return flip_flags() | hidden_flag(); }
    bool tracks_staleness() const { return keeps_pictures && usage.flips_y; }
    bool holds_pictures() const;
    // From 1, or 0 if no `play` holds that picture.
    int number_of(const Ending& ending) const;
    int tallest_picture() const;

    const Animation& animation_of(const StoredStep& step) const { return library.animations[step.animation]; }
    const Step& operator[](const StoredStep& step) const { return animation_of(step).steps[step.number]; }
    const std::vector<std::size_t>& family_of(std::size_t actor) const;
    std::string name_for(std::string_view job) const { return fmt::format("wg_animation_{}{}", job, suffix); }
    // To read or to assign to. It is 0 if the actor has no such byte.
    Value field(const Member& member, Field wanted) const;
};

// Takes the actors' RAM from the memory model. Each actor is in one cast.
std::vector<Plan> make_plans(const Library& library, const Usage& usage, Analysis& analysis);
const Plan& plan_of(const std::vector<Plan>& plans, std::size_t actor);

}  // namespace woodgrain::compiler::animation
