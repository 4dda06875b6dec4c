#include "compiler/banks/rom_names.h"

#include <algorithm>

#include "support/text.h"

namespace woodgrain::compiler::banks {

bool reads_directly(const ir::Instruction& instruction) {
    using enum isa::Mnemonic;
    const isa::Mnemonic mnemonic = instruction.mnemonic;
    return instruction.kind == ir::Instruction::Kind::machine && isa::size_of(instruction.argument.mode) == 3 &&
           mnemonic != sta && mnemonic != stx && mnemonic != sty && mnemonic != sax;
}

RomNames::RomNames(const ir::Program& program, const CheckedProgram& checked) : program_(program) {
    for (std::size_t i = 0; i < program.tables.size(); ++i) {
        tables_.emplace(program.tables[i].name, i);
        for (const ir::Table::Alias& alias : program.tables[i].aliases) tables_.emplace(alias.name, i);
    }
    for_each_assembly_block(
        program, [&](ir::BlockId id, const assembler::Summary& assembly) { add_labels(assembly, {.block = id}); });
    for_each_assembly_file(checked,
                           [&](Bank bank, const AssemblyFile& file) { add_labels(file, {.file_bank = bank}); });
    // Each comes after those that it uses.
    for (const ir::Equate& equate : program.equates) {
        if (!equate.value.value) equates_.emplace(equate.name, behind(equate.value));
    }
}

// Backwards, so that each label knows the first return below it.
void RomNames::add_labels(const assembler::Summary& assembly, AssemblyLabel place) {
    const auto is_far_return = [](const assembler::Reference& reference) {
        return reference.name == "BS_return" || equals_ignoring_case(reference.name, "return");
    };
    for (std::size_t line = assembly.outlines.size(); line-- > 0;) {
        if (assembly.outlines[line].mnemonic == isa::Mnemonic::rts) place.returns_to_any_bank = false;
        if (std::ranges::any_of(assembly.references_on(line), is_far_return)) place.returns_to_any_bank = true;
        for (const assembler::Definition& definition : assembly.definitions_on(line)) {
            if (definition.kind == assembler::Definition::Kind::label && !definition.is_in_macro &&
                !tables_.contains(definition.name))
                labels_.emplace(definition.name, place);
        }
    }
}

NameSet RomNames::behind(std::string_view name) const {
    if (const auto equate = equates_.find(name); equate != equates_.end()) return equate->second;
    return tables_.contains(name) || labels_.contains(name) ? NameSet{std::string(name)} : NameSet{};
}

NameSet RomNames::behind(const Operand& operand) const {
    NameSet names;
    if (operand.value) return names;
    for (const std::string_view symbol : operand.symbols()) names.merge(behind(symbol));
    return names;
}

std::optional<std::size_t> RomNames::table(std::string_view name) const {
    const auto found = tables_.find(name);
    return found != tables_.end() ? std::optional(found->second) : std::nullopt;
}

const AssemblyLabel* RomNames::label(std::string_view name, Bank near) const {
    const AssemblyLabel* best = nullptr;
    for (auto [entry, end] = labels_.equal_range(name); entry != end; ++entry) {
        if (best == nullptr || bank_of(entry->second) == near) best = &entry->second;
    }
    return best;
}

bool RomNames::is_defined_by_file(std::string_view name) const {
    const auto [first, end] = labels_.equal_range(name);
    return std::any_of(first, end, [](const auto& entry) { return !entry.second.block; });
}

Bank RomNames::bank_of(const AssemblyLabel& label) const {
    return label.block ? program_[*label.block].bank : label.file_bank;
}

Bank RomNames::bank_of(std::string_view name, Bank near) const {
    if (const auto index = table(name)) return program_.tables[*index].bank;
    const AssemblyLabel* found = label(name, near);
    return found != nullptr ? bank_of(*found) : near;
}

}  // namespace woodgrain::compiler::banks
