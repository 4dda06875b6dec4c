// Questions about an actor's state, as ordinary values. Nearly all follow from its step: a test becomes a comparison
// with a range of steps where it can, and anything else a table in the bank that asks.
#pragma once

#include "compiler/codegen/emitter.h"
#include "compiler/features/animation/plan.h"
#include "compiler/sema/value.h"

namespace woodgrain::compiler::animation {

class StateQueries {
public:
    enum class Location { animation, step };
    using ByStep = std::function<int(const StoredStep&)>;
    using StepTest = std::function<bool(const StoredStep&)>;

    using ByPicture = std::function<int(std::size_t animation, int picture)>;

    // Without routines, the values can be worked out from RAM alone.
    explicit StateQueries(const Plan& plan, bool may_use_routines = true)
        : plan_(plan), may_use_routines_(may_use_routines) {}

    Value flag(const Member& member, int bits) const;
    Value is_playing(const Member& member) const;
    Value is_flipped(const Member& member, int flip) const;
    Value is_hidden(const Member& member) const;
    // Whether a `hold` shows in place of the step.
    Value is_holding(const Member& member);
    Value is_in_animation(const Member& member, const Value& animation);
    Value step_has_mark(const Member& member, const std::string& mark);
    // The number of the actor's animation, or of its step within that.
    Value locate(const Member& member, Location wanted);
    // 0 until the actor's first `play`. `name` is for the table.
    Value look_up(const Member& member, const std::string& name, const ByStep& value_of);
    // The same for the picture that it shows, which may be a `hold`.
    Value look_up_picture(const Member& member, const std::string& name, const ByPicture& value_of);
    // Nothing if it would take too many comparisons.
    std::optional<Value> test_ranges(const Member& member, const StepTest& holds, bool holds_unplayed) const;

private:
    const Plan& plan_;
    bool may_use_routines_;
};

}  // namespace woodgrain::compiler::animation
