#include "compiler/driver/stack_check.h"

#include <fmt/core.h>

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

std::string list_lines(const std::vector<Span>& calls) {
    std::string lines;
    for (const Span call : calls) lines += fmt::format("{}{}", lines.empty() ? "" : ", ", call.line());
    return lines;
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

// Where the depth has no bound the program's own logic may give it one, so that goes only into the report.
void warn_about_stack(const ir::Program& program, Messages& messages) {
    const DeepestStack deepest = find_deepest_stack(program);
    if (deepest.calls.empty() || deepest.is_unbounded) return;
    const std::string path = fmt::format("through the calls on lines {}", list_lines(deepest.calls));
    if (deepest.bytes > ir::stack_bytes) {
        messages.warn(Warning::stack_depth, deepest.calls.back(),
                      fmt::format("this gosub can take the stack to {} bytes, and past {} it overwrites variables",
                                  deepest.bytes, ir::stack_bytes),
                      path);
    } else if (deepest.bytes_at_drawscreen > ir::stack_bytes_at_draw) {
        messages.warn(Warning::stack_depth, deepest.calls.back(),
                      "`drawscreen` can run more than two gosubs deep, where the kernel overwrites the stack", path);
    }
}

}  // namespace woodgrain::compiler
