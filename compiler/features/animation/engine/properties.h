// `actor.property` in the program's expressions and assignments.
#pragma once

#include "compiler/features/animation/engine/state_queries.h"
#include "compiler/sema/resolver.h"

namespace woodgrain::compiler::animation {

class Properties {
public:
    explicit Properties(const Plan& plan) : plan_(plan), queries_(plan) {}

    // Also a name that can only be a slip for a property, so that the message can say what is wrong with it.
    bool knows(const Expr& expr) const;
    Value value(const Expr& name);
    Value place(const Expr& name);
    std::optional<Value> condition(const Expr& expr, Resolver& resolver);
    // Nothing unless it sets a flip.
    std::optional<bound::Assign> set_flip(const ast::Assign& assignment, Resolver& resolver);

private:
    bool is_property_or_mark(const std::string& name) const;
    PropertyName checked_name(const Expr& name) const;
    std::optional<Value> truth(const PropertyName& name);
    std::optional<Value> comparison(const Expr& expr, Resolver& resolver);
    std::optional<StateQueries::ByStep> number_by_step(const PropertyName& name) const;
    Value picture(std::size_t actor, Span where);
    bool has_hold(std::size_t actor) const;

    const Plan& plan_;
    StateQueries queries_;
};

}  // namespace woodgrain::compiler::animation
