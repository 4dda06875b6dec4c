// Appends instructions to the program's blocks, in the order in which they will lie in ROM.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "compiler/ir/program.h"

namespace woodgrain::compiler {

class Emitter {
public:
    Emitter(ir::Program& program, const Target& target) : program_(program), target_(target) {}

    ir::Program& program() { return program_; }
    Bank bank() const { return bank_; }
    void enter_bank(Bank bank) { bank_ = bank; }  // for the blocks placed from now on
    Span source() const { return source_; }
    void set_source(Span source) { source_ = source; }

    // A block in this bank that can be jumped to before it is placed.
    ir::BlockId new_block();
    // Goes on in `block`. Unless the last block has been given an exit, it runs into this one.
    void place(ir::BlockId block);
    bool is_open() const { return current_.has_value(); }

    void emit(isa::Mnemonic mnemonic, Argument argument = {});
    void emit(ir::Instruction instruction);
    // A test fails unless the limit holds whenever the instruction emitted last is about to run.
    void limit_last(ir::Limit limit);
    void emit_assembly(assembler::Summary assembly);
    void call(ir::BlockId callee, int result_limit = 0xFF);
    void call_kernel(const std::string& routine, std::optional<Bank> bank = {});  // by default the kernel's

    // These end the block.
    void jump(ir::BlockId to);
    void branch(isa::Mnemonic condition, ir::BlockId taken, ir::BlockId otherwise);
    void leave(bool returns_value = false, ir::ReturnTo written_as = ir::ReturnTo::any_bank);
    void finish(ir::Exit exit);
    // Branches, and goes on in a new block when the branch is not taken.
    void branch(isa::Mnemonic condition, ir::BlockId taken);

    // This bank's copy of one of the compiler's own routines. The first use calls `write`, which emits its code.
    ir::BlockId routine(const std::string& name, const std::function<void()>& write);
    // Puts those routines after the program's code.
    void place_routines();

    // Adds a table under a name made from `table.name`, unless there is one just like it. Gives its address.
    Operand add_table(ir::Table table);
    // The same for one that this bank's code reads with an index.
    Operand add_lookup_table(std::string name, std::vector<Operand> bytes);

private:
    ir::Block& current();
    // A branch can't leave its bank, so it goes through a block that jumps.
    ir::BlockId within_bank(ir::BlockId target);
    std::string unique_name(const std::string& wanted);

    ir::Program& program_;
    const Target& target_;
    Bank bank_{1};
    Span source_;
    std::optional<ir::BlockId> current_;
    std::vector<ir::BlockId> routine_blocks_;
    std::map<std::pair<Bank, std::string>, ir::BlockId> routines_;
    std::map<std::string, ir::BlockId> kernel_routines_;
    std::map<std::string, std::string> table_by_content_;
    std::map<std::string, int> name_uses_;
};

}  // namespace woodgrain::compiler
