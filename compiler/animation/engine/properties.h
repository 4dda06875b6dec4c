// `actor.property` as an ordinary value. Nearly all follow from the actor's step: a test becomes a comparison with a
// range of steps where it can, and anything else a table in the bank that asks.
#pragma once

#include "compiler/animation/plan.h"
#include "compiler/codegen/context.h"
#include "compiler/sema/dotted_names.h"

namespace woodgrain::compiler::animation {

class Properties final : public DottedNames {
public:
    Properties(Context& context, const Plan& plan) : context_(context), plan_(plan) {}

    // Also a name that can only be a slip for a property, so that the message can say what is wrong with it.
    bool knows(const Expr& expr) const override;
    Value value(const Expr& name) override;
    Value place(const Expr& name) override;
    std::optional<Value> condition(const Expr& expr) override;
    // False unless it sets a flip.
    bool assign(const ast::Assign& assignment);

    Value flag(std::size_t actor, int bits) const;
    Value is_playing(std::size_t actor) const;
    Value is_in_animation(std::size_t actor, const Value& animation);
    Value step_has_mark(std::size_t actor, const std::string& mark);

private:
    enum class Location { animation, step };
    using ByStep = std::function<int(const StoredStep&)>;
    using StepTest = std::function<bool(const StoredStep&)>;

    bool is_property_or_mark(const std::string& name) const;
    PropertyName checked_name(const Expr& name) const;
    std::optional<Value> truth(const PropertyName& name);
    std::optional<Value> comparison(const Expr& expr);
    std::optional<ByStep> number_by_step(const PropertyName& name) const;
    Value picture(std::size_t actor, Span where);
    Value locate(std::size_t actor, Location wanted);
    void write_locator(Location wanted);
    Value look_up(std::size_t actor, const std::string& name, const ByStep& value_of);
    // Nothing if it would take too many comparisons.
    std::optional<Value> test_ranges(std::size_t actor, const StepTest& holds, bool holds_unplayed) const;
    bool has_hold(std::size_t actor) const;

    Context& context_;
    const Plan& plan_;
};

}  // namespace woodgrain::compiler::animation
