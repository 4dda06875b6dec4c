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

    explicit StateQueries(const Plan& plan) : plan_(plan) {}

    Value flag(std::size_t actor, int bits) const;
    Value is_playing(std::size_t actor) const;
    Value is_in_animation(std::size_t actor, const Value& animation);
    Value step_has_mark(std::size_t actor, const std::string& mark);
    // The number of the actor's animation, or of its step within that.
    Value locate(std::size_t actor, Location wanted);
    // 0 until the actor's first `play`. `name` is for the table.
    Value look_up(std::size_t actor, const std::string& name, const ByStep& value_of);
    // Nothing if it would take too many comparisons.
    std::optional<Value> test_ranges(std::size_t actor, const StepTest& holds, bool holds_unplayed) const;

private:
    const Plan& plan_;
};

}  // namespace woodgrain::compiler::animation
