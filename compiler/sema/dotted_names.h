// Names such as `hero.step`, which are in no symbol table: the animation language knows what they are worth.
#pragma once

#include <optional>

#include "compiler/sema/value.h"

namespace woodgrain::compiler {

// Mistakes are thrown as InputError.
class DottedNames {
public:
    virtual ~DottedNames() = default;

    virtual bool knows(const Expr& expr) const = 0;
    virtual Value value(const Expr& name) = 0;
    virtual Value place(const Expr& name) = 0;
    // A better test than the plain one, for a condition that is such a name or compares one.
    virtual std::optional<Value> condition(const Expr& expr) = 0;
};

}  // namespace woodgrain::compiler
