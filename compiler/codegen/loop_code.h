#pragma once

#include "compiler/ir/program.h"
#include "compiler/sema/bound.h"

namespace woodgrain::compiler {

// A `for` whose `next` has not come yet.
struct OpenLoop {
    const bound::For* statement = nullptr;
    ir::BlockId body{};
};

OpenLoop open_loop(Context& context, const bound::For& loop);
void close_loop(Context& context, const OpenLoop& loop);

}  // namespace woodgrain::compiler
