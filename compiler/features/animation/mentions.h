// How expressions name actors and animations: `me.step`, `bat[i].x`, `touches(me, bat[i])` and `hero.idle`.
#pragma once

#include "compiler/features/animation/library.h"
#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler::animation {

struct PropertyName {
    std::size_t actor = 0;
    std::string property;  // in lower case, unless it is a mark
    bool is_mark = false;
};

// Nothing unless `name` is an actor's name, perhaps an index, a dot and more.
std::optional<PropertyName> split_property(const Library& library, const Expr& name);

// `me` or `bat[i]`, on its own.
struct ActorMention {
    Word name;
    const Expr* index = nullptr;
};

// Nothing unless it has that form, whether or not there is such an actor.
std::optional<ActorMention> as_actor(const Expr& expr);

// Whether it is `touches(…)` or `hits(…)`, rather than a function of the program's with such a name.
bool is_contact_test(const Library& library, const Expr& expr);

// The picture after `hold` in a `play`.
int held_picture(const Symbols& symbols, const Expr& hold);

// The animation that a `play` names outright.
std::optional<std::size_t> fixed_animation(const CheckedProgram& checked, const Library& library, const Expr& expr);

}  // namespace woodgrain::compiler::animation
