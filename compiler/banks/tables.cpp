#include "compiler/banks/tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace woodgrain::compiler::banks {
namespace {

std::string name_of_copy(std::string_view name, Bank bank) {
    return fmt::format("wg_{}_in_bank{}", name.substr(name.starts_with("wg_") ? 3 : 0), number_of(bank));
}

// With the tables after it that nothing names, as far as an index reaches: they are there to be run into.
ir::Table copy_of(const ir::Program& program, const std::vector<TableUse>& uses, std::size_t index, Bank bank) {
    ir::Table copy = program.tables[index];
    for (std::size_t i = index + 1; i < uses.size() && !copy.may_leave_order; ++i) {
        const ir::Table& next = program.tables[i];
        if (copy.bytes.size() >= page_size || next.bank != copy.bank || next.use != ir::Table::Use::data ||
            uses[i].is_needed())
            break;
        copy.bytes.insert(copy.bytes.end(), next.bytes.begin(), next.bytes.end());
    }
    copy.name = name_of_copy(copy.name, bank);
    copy.aliases.clear();
    copy.bank = bank;
    copy.placement = ir::Table::Placement::anywhere;
    copy.least_low_byte = 0;
    return copy;
}

}  // namespace

std::vector<TableUse> find_table_uses(const ir::Program& program, const CheckedProgram& checked,
                                      const RomNames& names) {
    std::vector<TableUse> uses(program.tables.size());
    const auto mark = [&](const auto& name_or_operand, bool TableUse::*use) {
        for (const std::string& name : names.behind(name_or_operand)) {
            if (const auto table = names.table(name)) uses[*table].*use = true;
        }
    };
    const std::vector<bool> reachable = ir::find_reachable(program);
    for (const ir::BlockId id : program.order) {
        for (const ir::Instruction& instruction : program[id].code) {
            mark(instruction.argument.operand, !reachable[index_of(id)]      ? &TableUse::is_named_by_dead_code
                                               : reads_directly(instruction) ? &TableUse::is_read
                                                                             : &TableUse::is_address_taken);
        }
    }
    for (const ir::Table& table : program.tables) {
        for (const Operand& byte : table.bytes) mark(byte, &TableUse::is_address_taken);
    }
    const auto mark_assembly = [&](auto /*place*/, const assembler::Summary& assembly) {
        for (const assembler::Reference& reference : assembly.references)
            mark(reference.name, &TableUse::is_named_by_assembly);
    };
    for_each_assembly_block(program, mark_assembly);
    for_each_assembly_file(checked, mark_assembly);
    for (const std::string& word : checked.assembly_words) mark(word, &TableUse::is_named_by_assembly);
    return uses;
}

void drop_tables_of_dead_code(ir::Program& program, const CheckedProgram& checked) {
    const RomNames names(program, checked);
    const std::vector<TableUse> uses = find_table_uses(program, checked, names);
    for (std::size_t i = 0; i < uses.size(); ++i) {
        ir::Table& table = program.tables[i];
        const bool may_be_run_into = checked.target.data_is_out_of_line;
        if (uses[i].is_needed() || !uses[i].is_named_by_dead_code || may_be_run_into) continue;
        // Its name stays, for the constants that are worked out from it.
        if (table.use == ir::Table::Use::data) table.bytes.clear();
    }
}

std::set<Bank> copy_tables_to_readers(ir::Program& program, const CheckedProgram& checked, const NoCopies& no_copies) {
    const RomNames names(program, checked);
    const std::vector<TableUse> uses = find_table_uses(program, checked, names);
    const std::vector<bool> reachable = ir::find_reachable(program);
    std::set<std::pair<std::size_t, Bank>> copies;
    std::set<Bank> takers;
    for (const ir::BlockId id : program.order) {
        const Bank bank = program[id].bank;
        for (ir::Instruction& instruction : program[id].code) {
            if (!reachable[index_of(id)] || !reads_directly(instruction)) continue;
            Operand& operand = instruction.argument.operand;
            const NameSet named = names.behind(operand);
            const auto index = named.empty() ? std::nullopt : names.table(*named.begin());
            if (!index || program.tables[*index].bank == bank) continue;
            const bool is_barred = no_copies.into_banks.contains(bank) || no_copies.of_tables.contains(*index);
            if (is_barred && checked.target.cartridge[program.tables[*index].bank].holds_code) continue;
            if (copies.emplace(*index, bank).second) program.tables.push_back(copy_of(program, uses, *index, bank));
            takers.insert(bank);
            const std::string& original = program.tables[*index].name;
            const Operand copy = Operand::label(name_of_copy(original, bank));
            if (const auto limit = program.checks.indexes.find(original); limit != program.checks.indexes.end())
                program.checks.indexes.emplace(copy.name(), limit->second);
            operand = operand.name() == original
                          ? copy
                          : Operand::formula("+", {copy, Operand::formula("-", {operand, Operand::label(original)})});
        }
    }
    return takers;
}

void gather_tables_by_mirror(ir::Program& program, const CheckedProgram& checked, const PointerTargets& pointers) {
    const Cartridge& cartridge = checked.target.cartridge;
    if (cartridge.addresses_tell_banks) return;
    const RomNames names(program, checked);
    std::map<int, Bank> chosen;  // by mirror
    std::set<std::string> seen;
    for (const ir::BlockId id : program.order) {
        for (const ir::Instruction& instruction : program[id].code) {
            const Operand& pointer = instruction.argument.operand;
            if (!reads_through_pointer(instruction) || !seen.insert(pointer.text()).second) continue;
            chosen = {{cartridge[cartridge.picture_bank].address, cartridge.picture_bank}};
            const NameSet& targets = pointers.at(pointer);
            const auto is_drawn = [&](const std::string& name) {
                return names.bank_of(name, Bank{1}) == cartridge.picture_bank;
            };
            if (std::ranges::none_of(targets, is_drawn)) chosen.clear();
            for (const std::string& name : targets) {
                const Bank bank = names.bank_of(name, Bank{1});
                const Bank home = chosen.try_emplace(cartridge[bank].address, bank).first->second;
                if (const auto table = names.table(name)) program.tables[*table].bank = home;
            }
        }
    }
}

}  // namespace woodgrain::compiler::banks
