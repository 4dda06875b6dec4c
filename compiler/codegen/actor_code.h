// Where the animation language joins in as statements are turned into code.
#pragma once

#include "compiler/syntax/ast.h"

namespace woodgrain::compiler {

struct Context;

// Mistakes are thrown as InputError.
class ActorCode {
public:
    virtual ~ActorCode() = default;

    // Before the first statement.
    virtual void start(Context& context) = 0;
    // False if the statement is not about actors.
    virtual bool lower(const Statement& statement) = 0;
};

}  // namespace woodgrain::compiler
