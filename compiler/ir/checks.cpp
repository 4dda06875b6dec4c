#include "compiler/ir/checks.h"

#include "compiler/ir/program.h"

namespace woodgrain::compiler::ir {
namespace {

std::vector<Limit> limits_of_call(const Program& program, BlockId callee) {
    for (const std::string& name : program[callee].names) {
        const auto found = program.checks.arguments.find(name);
        if (found != program.checks.arguments.end()) return found->second;
    }
    return {};
}

// An index on a plain variable may reach any other, but past the RAM it wraps round to the TIA.
std::vector<Limit> limits_of_ram_index(const Operand& base, Limit::Subject subject) {
    constexpr int first_ram_byte = 0x80;
    const int address = base.value.value_or(0);
    if (address < first_ram_byte || address > 0xFF) return {};
    return {{.subject = subject,
             .bias = address - first_ram_byte,
             .most = 0xFF - first_ram_byte,
             .message = "this index reaches past the RAM, to a register of the TIA",
             .hint = "test the index with `if` first"}};
}

std::vector<Limit> with_own_limit(const Program& program, std::vector<Limit> limits, const Origin& origin,
                                  isa::Mnemonic mnemonic, isa::Mode mode = isa::Mode::implied) {
    if (origin.check == 0) return limits;
    const Checks::OfInstruction& own = program.checks.instructions[origin.check - 1];
    if (own.mnemonic == mnemonic && own.mode == mode) limits.push_back(own.limit);
    return limits;
}

std::vector<Limit> limits_of(const Program& program, const Instruction& instruction) {
    if (instruction.kind == Instruction::Kind::call)
        return with_own_limit(program, limits_of_call(program, instruction.callee), instruction.source,
                              isa::Mnemonic::jsr);
    if (instruction.kind != Instruction::Kind::machine) return {};
    return with_own_limit(program, limits_of_index(program, instruction.argument), instruction.source,
                          instruction.mnemonic, instruction.argument.mode);
}

std::vector<Limit> limits_of(const Program& program, const Exit& exit) {
    if (exit.kind == Exit::Kind::leave) return with_own_limit(program, {}, exit.source, isa::Mnemonic::rts);
    // A call in a tail has become a jump.
    return exit.kind == Exit::Kind::jump ? limits_of_call(program, exit.next) : std::vector<Limit>();
}

}  // namespace

std::uint32_t Checks::add(isa::Mnemonic mnemonic, isa::Mode mode, Limit limit) {
    instructions.push_back({mnemonic, mode, std::move(limit)});
    return static_cast<std::uint32_t>(instructions.size());
}

std::vector<Limit> limits_of_index(const Program& program, const Argument& argument) {
    using enum isa::Mode;
    const bool uses_x = argument.mode == absolute_x || argument.mode == zero_page_x;
    if (!uses_x && argument.mode != absolute_y && argument.mode != zero_page_y) return {};
    const int offset = argument.operand.offset();
    const Operand base = argument.operand.plus(-offset);
    const auto found = program.checks.indexes.find(base.name());
    const Limit::Subject subject = uses_x ? Limit::Subject::x : Limit::Subject::y;
    if (found == program.checks.indexes.end()) return limits_of_ram_index(argument.operand, subject);
    Limit limit = found->second;
    limit.subject = subject;
    limit.bias = offset;
    return {limit};
}

std::vector<std::vector<Limit>> mark_checks(Program& program) {
    std::vector<std::vector<Limit>> marked;
    const auto mark = [&](Origin& origin, std::vector<Limit> limits) {
        origin.check = 0;
        if (limits.empty()) return;
        marked.push_back(std::move(limits));
        origin.check = static_cast<std::uint32_t>(marked.size());
    };
    for (const BlockId id : program.order) {
        Block& block = program[id];
        for (Instruction& instruction : block.code) mark(instruction.source, limits_of(program, instruction));
        mark(block.exit.source, limits_of(program, block.exit));
    }
    return marked;
}

}  // namespace woodgrain::compiler::ir
