#pragma once

#include "compiler/ir/program.h"
#include "compiler/sema/value.h"

namespace woodgrain::compiler {

struct Context;

// A `for` whose `next` has not come yet.
struct OpenLoop {
    Value counter;
    Value limit;
    std::optional<int> known_start;
    std::optional<Value> step;
    bool ends_line = false;
    ir::BlockId body{};
};

OpenLoop open_loop(Context& context, const ast::For& loop);
void close_loop(Context& context, const OpenLoop& loop);

}  // namespace woodgrain::compiler
