#include "compiler/codegen/flow_warnings.h"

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

}  // namespace

void warn_about_flow(const ir::Program& program, std::optional<ir::BlockId> last_block,
                     std::span<const ir::BlockId> function_ends, Messages& messages) {
    warn_about_unreachable_lines(program, messages);
    const std::vector<bool> is_reached = ir::find_reachable(program);
    for (const ir::BlockId id : function_ends) {
        if (!is_reached[static_cast<std::size_t>(id)]) continue;
        messages.differs_from_bb(program[id].exit.source, "the function returns 0 at this `end`",
                                 "it runs on into what follows");
    }
    if (!last_block || program[*last_block].exit.kind != ir::Exit::Kind::restart) return;
    if (!is_reached[static_cast<std::size_t>(*last_block)]) return;
    messages.warn(Warning::runs_off_end, program[*last_block].exit.source,
                  "the program can run past its last line, and then starts again",
                  "end it with a loop: `do` … `loop`, or a `goto`");
}

}  // namespace woodgrain::compiler
