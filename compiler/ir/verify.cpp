#include "compiler/ir/verify.h"

#include <fmt/core.h>

#include <string_view>

namespace woodgrain::compiler::ir {
namespace {

class Verifier {
public:
    explicit Verifier(const Program& program) : program_(program), is_placed_(program.blocks.size()) {}

    std::optional<std::string> run() {
        for (const BlockId id : program_.order) place(id);
        // Finding what is reached follows every id, so those are checked first.
        for (const BlockId id : program_.order) {
            if (fault_) return fault_;
            for_each_target(id, [&](BlockId target) { require(exists(target), "its target does not exist"); });
        }
        if (fault_) return fault_;
        const std::vector<bool> is_reached = find_reachable(program_);
        for (const BlockId id : program_.order) {
            if (is_reached[static_cast<std::size_t>(id)]) check_block(id);
        }
        return fault_;
    }

private:
    bool exists(BlockId id) const { return static_cast<std::size_t>(id) < program_.blocks.size(); }
    bool is_own(BlockId id) const { return program_[id].home == Block::Home::program; }

    void require(bool holds, std::string_view otherwise) {
        if (!holds && !fault_) fault_ = fmt::format("b{}: {}", static_cast<std::uint32_t>(current_), otherwise);
    }

    void place(BlockId id) {
        current_ = id;
        require(exists(id) && is_own(id), "it is in the order, but is not the program's code");
        if (fault_) return;
        require(!is_placed_[static_cast<std::size_t>(id)], "it is in the order twice");
        is_placed_[static_cast<std::size_t>(id)] = true;
    }

    template <typename Visit>
    void for_each_target(BlockId id, const Visit& visit) {
        current_ = id;
        for (const Instruction& instruction : program_[id].code) {
            if (instruction.kind == Instruction::Kind::call) visit(instruction.callee);
        }
        for_each_successor(program_[id].exit, visit);
    }

    void check_block(BlockId id) {
        for_each_target(id, [&](BlockId target) {
            require(!is_own(target) || is_placed_[static_cast<std::size_t>(target)], "its target is not in the order");
        });
        const Block& block = program_[id];
        for (const Instruction& instruction : block.code) {
            if (instruction.kind == Instruction::Kind::machine) check_machine_instruction(instruction);
            if (instruction.kind != Instruction::Kind::assembly) continue;
            require(instruction.assembly < program_.assembly.size(), "its assembly does not exist");
            require(&instruction == &block.code.front(), "assembly follows other code");
        }
        check_exit(block);
    }

    void check_machine_instruction(const Instruction& instruction) {
        using enum isa::Mnemonic;
        const isa::Mnemonic mnemonic = instruction.mnemonic;
        const isa::Mode mode = instruction.argument.mode;
        require(mnemonic != jmp && mnemonic != jsr && mnemonic != rts && mode != isa::Mode::relative,
                "control leaves it before its exit");
        require(isa::find_opcode(mnemonic, mode).has_value(), "an instruction lacks its addressing mode");
        const int value = instruction.argument.operand.value.value_or(0);
        require(isa::size_of(mode) != 2 || (value >= 0 && value <= 0xFF), "an operand does not fit in its byte");
    }

    void check_exit(const Block& block) {
        const Exit& exit = block.exit;
        require(exit.kind != Exit::Kind::none || !program_.assembly.empty(), "it is reached, but has no exit");
        if (exit.kind == Exit::Kind::branch)
            require(isa::find_opcode(exit.condition, isa::Mode::relative).has_value(), "its condition is no branch");
        if (exit.kind != Exit::Kind::branch && exit.kind != Exit::Kind::table) return;
        for_each_successor(exit, [&](BlockId next) {
            require(is_own(next) && program_[next].bank == block.bank, "only a jump may leave the bank");
        });
    }

    const Program& program_;
    std::vector<bool> is_placed_;
    BlockId current_{};
    std::optional<std::string> fault_;
};

}  // namespace

std::optional<std::string> verify(const Program& program) { return Verifier(program).run(); }

}  // namespace woodgrain::compiler::ir
