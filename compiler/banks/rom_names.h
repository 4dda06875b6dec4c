// What a name in an operand stands for in ROM: a table or a label of assembly, also through a `dim` or a `const`.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler::banks {

using NameSet = std::set<std::string, std::less<>>;

constexpr std::size_t index_of(ir::BlockId id) { return static_cast<std::size_t>(id); }
using compiler::index_of;

// Whether the instruction takes a byte from the address in its operand.
bool reads_directly(const ir::Instruction& instruction);

struct AssemblyLabel {
    std::optional<ir::BlockId> block;  // that holds it; a file has none
    Bank file_bank{1};
    bool returns_to_any_bank = false;  // it ends in RETURN, not in rts
};

// Banks are looked up in the program each time, so things may move while this lasts.
class RomNames {
public:
    RomNames(const ir::Program& program, const CheckedProgram& checked);

    // The tables and labels that a name or an operand leads to.
    NameSet behind(std::string_view name) const;
    NameSet behind(const Operand& operand) const;

    // In Program::tables.
    std::optional<std::size_t> table(std::string_view name) const;
    // Conditions in the assembly may choose between several definitions. The one in `near` wins.
    const AssemblyLabel* label(std::string_view name, Bank near) const;
    bool is_defined_by_file(std::string_view name) const;
    Bank bank_of(const AssemblyLabel& label) const;
    // Of a name that behind() gave.
    Bank bank_of(std::string_view name, Bank near) const;

private:
    void add_labels(const assembler::Summary& assembly, AssemblyLabel place);

    const ir::Program& program_;
    std::map<std::string, std::size_t, std::less<>> tables_;
    std::multimap<std::string, AssemblyLabel, std::less<>> labels_;
    std::map<std::string, NameSet, std::less<>> equates_;
};

// Calls `visit(id, summary)` for the assembly in each of the program's blocks.
template <typename Visit>
void for_each_assembly_block(const ir::Program& program, const Visit& visit) {
    for (const ir::BlockId id : program.order) {
        for (const ir::Instruction& instruction : program[id].code) {
            if (instruction.kind == ir::Instruction::Kind::assembly) visit(id, program.assembly[instruction.assembly]);
        }
    }
}

// Calls `visit(bank, file)` for each file of assembly that makes code outside the blocks.
template <typename Visit>
void for_each_assembly_file(const CheckedProgram& checked, const Visit& visit) {
    for (const AssemblyFile& file : checked.runtime.libraries) visit(checked.target.cartridge.kernel_bank, file);
    for (const AssemblyFile& file : checked.runtime.modules) visit(Bank{1}, file);
}

}  // namespace woodgrain::compiler::banks
