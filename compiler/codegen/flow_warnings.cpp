#include "compiler/codegen/flow_warnings.h"

#include <algorithm>

#include <fmt/core.h>
#include "compiler/ir/stack_depth.h"
#include "compiler/memory/stack_check.h"

namespace woodgrain::compiler {
namespace {

// Authors put `temp1 = temp1` after `bank`, to get round an old fault of batari Basic's.
bool is_filler(const ir::Block& block) {
    return block.code.size() == 2 && block.code[0].argument == block.code[1].argument &&
           block.code[1].mnemonic == isa::Mnemonic::sta;
}

// Only a line with no label between it and a jump: a routine that nothing calls yet is no surprise.
void warn_about_unreachable_lines(const ir::Program& program, Messages& messages) {
    ir::Program labelled{.order = program.order};
    for (const ir::Block& block : program.blocks) {
        labelled.blocks.push_back({.is_entry = !block.names.empty() || ir::holds_assembly(block), .exit = block.exit});
        for (const ir::Instruction& instruction : block.code) {
            if (instruction.kind == ir::Instruction::Kind::call) labelled.blocks.back().code.push_back(instruction);
        }
    }
    const std::vector<bool> reached = ir::find_reachable(labelled);
    bool is_reported = false;
    int last_reached_line = 0;
    for (const ir::BlockId id : program.order) {
        const ir::Block& block = program[id];
        if (reached[static_cast<std::size_t>(id)]) {
            // The rest of a line is cut off only by a test that is constant, which is the author's switch.
            is_reported = false;
            last_reached_line = block.exit.source.line();
        } else if (!block.code.empty() && block.code[0].source.line() == last_reached_line) {
            continue;
        } else if (!is_reported && !block.code.empty() && !is_filler(block) && block.code[0].source.file != nullptr) {
            is_reported = true;
            messages.warn(Warning::unreachable, block.code[0].source, "this can never run",
                          "no label stands between it and the jump before it");
        }
    }
}

std::size_t index_of(ir::BlockId id) { return static_cast<std::size_t>(id); }

// By BlockId: whether a way leads from there to a `return`, or to something else that may end a gosub.
std::vector<bool> find_returning(const ir::Program& program) {
    std::vector<bool> returns(program.blocks.size());
    std::vector<std::vector<std::size_t>> sources(program.blocks.size());
    std::vector<std::size_t> pending;
    for (std::size_t i = 0; i < program.blocks.size(); ++i) {
        const ir::Block& block = program.blocks[i];
        bool leads_on = false;
        ir::for_each_successor(block.exit, [&](ir::BlockId next) {
            sources[index_of(next)].push_back(i);
            leads_on = true;
        });
        if (!leads_on || ir::holds_assembly(block) || std::ranges::any_of(block.code, &ir::Instruction::drops_return))
            pending.push_back(i);
    }
    while (!pending.empty()) {
        const std::size_t block = pending.back();
        pending.pop_back();
        if (!returns[block]) pending.insert(pending.end(), sources[block].begin(), sources[block].end());
        returns[block] = true;
    }
    return returns;
}

// Follows the program from its start, but into no gosub.
void warn_about_returns(const ir::Program& program, Messages& messages) {
    const std::vector<bool> returns = find_returning(program);
    const auto never_returns = [&](const ir::Instruction& instruction) {
        return instruction.kind == ir::Instruction::Kind::call && !returns[index_of(instruction.callee)];
    };
    std::vector<bool> seen(program.blocks.size());
    for (std::vector<ir::BlockId> pending{program.order.front()}; !pending.empty();) {
        const ir::BlockId id = pending.back();
        pending.pop_back();
        const ir::Block& block = program[id];
        if (seen[index_of(id)] || ir::holds_assembly(block)) continue;
        seen[index_of(id)] = true;
        if (const auto call = std::ranges::find_if(block.code, never_returns); call != block.code.end()) {
            messages.warn(Warning::stack_depth, call->source,
                          "this call never reaches a `return`, so it uses up the stack",
                          "write `goto`, or end the subroutine with `return`");
        } else if (block.exit.kind == ir::Exit::Kind::leave) {
            messages.warn(Warning::return_without_gosub, block.exit.source,
                          "this `return` can be reached without a `gosub`",
                          "does a `goto` lead here, or the line above the subroutine run on into it?");
        } else {
            ir::for_each_successor(block.exit, [&](ir::BlockId next) { pending.push_back(next); });
        }
    }
}

std::string list_lines(const std::vector<Span>& calls) {
    std::string lines;
    for (const Span call : calls) lines += fmt::format("{}{}", lines.empty() ? "" : ", ", call.line());
    return lines;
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

}  // namespace

void warn_about_flow(const ir::Program& program, std::optional<ir::BlockId> last_block, Messages& messages) {
    warn_about_unreachable_lines(program, messages);
    warn_about_returns(program, messages);
    warn_about_stack(program, messages);
    if (!last_block || program[*last_block].exit.kind != ir::Exit::Kind::restart) return;
    if (!ir::find_reachable(program)[static_cast<std::size_t>(*last_block)]) return;
    messages.warn(Warning::runs_off_end, program[*last_block].exit.source,
                  "the program can run past its last line, and then starts again", "end with `goto` or `return`");
}

}  // namespace woodgrain::compiler
