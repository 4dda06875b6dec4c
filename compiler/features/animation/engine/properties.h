// `actor.property` in the program's expressions and assignments.
#pragma once

#include "compiler/features/animation/engine/state_queries.h"
#include "compiler/features/animation/engine/switches.h"
#include "compiler/features/animation/mentions.h"
#include "compiler/sema/resolver.h"

namespace woodgrain::compiler::animation {

// Checks that an array has an index, within its bounds if that is known, and that a lone actor has none.
Member bind_member(const Library& library, const ActorMention& mention, Resolver& resolver);

// Nothing unless the property is a byte of RAM, or 0 for want of one.
std::optional<Value> byte_of_property(const Plan& plan, const Member& member, const PropertyName& name);
// The property as a number. `where` is for a mistake.
Value read_property(const Plan& plan, StateQueries& queries, const Member& member, const PropertyName& name,
                    Span where);

class Properties {
public:
    // `work` has a byte for an index, if the usage holds indexes.
    Properties(const Library& library, const std::vector<Plan>& plans, const std::vector<Operand>& work)
        : library_(library), plans_(plans), work_(work) {}

    // Also a name that can only be a slip for a property, so that the message can say what is wrong with it.
    bool knows(const Expr& expr) const;
    Value value(const Expr& name, Resolver& resolver);
    Value place(const Expr& name, Resolver& resolver);
    std::optional<Value> condition(const Expr& expr, Resolver& resolver);
    // Nothing unless it sets a flip or `.shown`.
    std::optional<bound::Extension> bind_switch(const ast::Assign& assignment, Resolver& resolver);

private:
    bool is_property_or_mark(const std::string& name) const;
    PropertyName checked_name(const Expr& name) const;
    Member member_of(const Expr& expr, const PropertyName& name, Resolver& resolver) const;
    std::optional<Value> comparison(const Expr& expr, Resolver& resolver);

    const Library& library_;
    const std::vector<Plan>& plans_;
    const std::vector<Operand>& work_;
    int held_indexes_ = 0;
};

}  // namespace woodgrain::compiler::animation
