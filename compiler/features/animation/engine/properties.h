// `actor.property` in the program's expressions and assignments.
#pragma once

#include "compiler/codegen/context.h"
#include "compiler/features/animation/engine/state_queries.h"
#include "compiler/sema/dotted_names.h"

namespace woodgrain::compiler::animation {

class Properties final : public DottedNames {
public:
    Properties(Context& context, const Plan& plan) : context_(context), plan_(plan), queries_(context.out, plan) {}

    // Also a name that can only be a slip for a property, so that the message can say what is wrong with it.
    bool knows(const Expr& expr) const override;
    Value value(const Expr& name) override;
    Value place(const Expr& name) override;
    std::optional<Value> condition(const Expr& expr) override;
    // False unless it sets a flip.
    bool assign(const ast::Assign& assignment);

private:
    bool is_property_or_mark(const std::string& name) const;
    PropertyName checked_name(const Expr& name) const;
    std::optional<Value> truth(const PropertyName& name);
    std::optional<Value> comparison(const Expr& expr);
    std::optional<StateQueries::ByStep> number_by_step(const PropertyName& name) const;
    Value picture(std::size_t actor, Span where);
    bool has_hold(std::size_t actor) const;

    Context& context_;
    const Plan& plan_;
    StateQueries queries_;
};

}  // namespace woodgrain::compiler::animation
