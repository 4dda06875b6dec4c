#include "compiler/memory/stack_check.h"

#include <algorithm>

#include "compiler/ir/stack_depth.h"

namespace woodgrain::compiler {
namespace {

std::vector<Span> open_calls(const ir::StackDepths& depths, ir::BlockId id) {
    std::vector<Span> calls;
    for (const ir::Instruction* call : depths.calls_to(id)) {
        if (call->source.file != nullptr) calls.push_back(call->source);
    }
    return calls;
}

}  // namespace

DeepestStack find_deepest_stack(const ir::Program& program) {
    const ir::StackDepths depths(program);
    DeepestStack deepest;
    for (const ir::BlockId id : program.order) {
        const ir::StackUse& use = depths[id];
        if (!use.is_reached) continue;
        deepest.is_least = deepest.is_least || use.is_unknown;
        deepest.is_unbounded = deepest.is_unbounded || use.deepest >= ir::unbounded_stack;
        if (use.deepest >= ir::unbounded_stack) continue;
        deepest.bytes_at_drawscreen = std::max(deepest.bytes_at_drawscreen, use.at_draw.value_or(0));
        std::vector<Span> calls = use.deepest >= deepest.bytes ? open_calls(depths, id) : std::vector<Span>();
        if (std::pair(use.deepest, calls.size()) <= std::pair(deepest.bytes, deepest.calls.size())) continue;
        deepest.bytes = use.deepest;
        deepest.calls = std::move(calls);
    }
    return deepest;
}

}  // namespace woodgrain::compiler
