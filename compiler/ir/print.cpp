#include "compiler/ir/print.h"

#include <fmt/format.h>

namespace woodgrain::compiler::ir {
namespace {

std::string block_name(const Program& program, BlockId id) {
    if (program[id].home != Block::Home::program) return program[id].names.front();
    return fmt::format("b{}", static_cast<std::uint32_t>(id));
}

std::string print_argument(const Argument& argument) {
    using enum isa::Mode;
    const std::string text = argument.operand.text();
    switch (argument.mode) {
        case implied: return "";
        case immediate: return fmt::format(" #{}", text);
        case zero_page_x:
        case absolute_x: return fmt::format(" {},x", text);
        case zero_page_y:
        case absolute_y: return fmt::format(" {},y", text);
        case indirect_x: return fmt::format(" ({},x)", text);
        case indirect_y: return fmt::format(" ({}),y", text);
        default: return fmt::format(" {}", text);
    }
}

std::string print_instruction(const Program& program, const Instruction& instruction) {
    if (instruction.kind == Instruction::Kind::call) return "call " + block_name(program, instruction.callee);
    if (instruction.kind == Instruction::Kind::assembly) return fmt::format("asm {}", instruction.assembly);
    return std::string(isa::name_of(instruction.mnemonic)) + print_argument(instruction.argument);
}

std::string print_exit(const Program& program, const Exit& exit) {
    std::vector<std::string> targets;
    for_each_successor(exit, [&](BlockId next) { targets.push_back(block_name(program, next)); });
    switch (exit.kind) {
        case Exit::Kind::jump: return "jump " + targets[0];
        case Exit::Kind::branch:
            return fmt::format("{} {} else {}", isa::name_of(exit.condition), targets[0], targets[1]);
        case Exit::Kind::table: return fmt::format("jump [{}],x", fmt::join(targets, " "));
        case Exit::Kind::leave: return exit.returns_value ? "return a" : "return";
        case Exit::Kind::restart: return "restart";
        default: return "unreachable";
    }
}

}  // namespace

std::string print(const Program& program) {
    std::string text;
    const auto add_line = [&](const std::string& code, const Origin& origin) {
        std::vector<int> lines;
        for (const Span& span : program.origins.list(origin)) lines.push_back(span.line());
        text += origin.file == nullptr ? fmt::format("    {}\n", code)
                                       : fmt::format("    {:<28} ; {}\n", code, fmt::join(lines, " "));
    };
    for (const BlockId id : program.order) {
        const Block& block = program[id];
        text += fmt::format("{}: bank {}{}", block_name(program, id), number_of(block.bank),
                            block.is_entry ? ", entry" : "");
        for (const std::string& name : block.names) text += ", " + name;
        text += '\n';
        for (const Instruction& instruction : block.code)
            add_line(print_instruction(program, instruction), instruction.source);
        add_line(print_exit(program, block.exit), block.exit.source);
    }
    for (const Table& table : program.tables)
        text += fmt::format("table {}: bank {}, {} bytes\n", table.name, number_of(table.bank), table.bytes.size());
    return text;
}

}  // namespace woodgrain::compiler::ir
