#include "compiler/codegen/program_facts.h"

#include <algorithm>

namespace woodgrain::compiler {

std::vector<ir::Equate> list_equates(const CheckedProgram& checked) {
    std::vector<ir::Equate> equates;
    for (const auto& [name, setting] : checked.target.switches)
        equates.push_back({name, setting.value, setting.source});
    for (const std::string& name : checked.declared) {
        const Symbol& symbol = *checked.symbols.find(name);
        equates.push_back({name, symbol.definition, symbol.source});
    }
    return equates;
}

std::vector<Operand> choose_scratch(const CheckedProgram& checked) {
    constexpr std::size_t most_needed = 3;
    // A program's own RAM map may lack some of these names.
    const auto operand = [&](const char* name) {
        const Symbol* symbol = checked.symbols.find(name);
        return symbol != nullptr ? symbol->operand : Operand::label(name);
    };
    const auto is_free = [&](const Operand& byte) {
        return byte.value && !checked.named_ram[static_cast<std::size_t>(*byte.value & 0xFF)];
    };
    std::vector<Operand> scratch;
    if (is_free(operand("temp7"))) scratch.push_back(operand("temp7"));
    // Kernel routines and functions take their arguments in the lower ones, and an index reaches upwards.
    bool is_indexed = false;
    const bool has_functions = std::any_of(checked.symbols.all().begin(), checked.symbols.all().end(),
                                           [](const auto& entry) { return entry.second.kind == SymbolKind::function; });
    for (const char* name : {"temp1", "temp2", "temp3", "temp4", "temp5", "temp6"}) {
        const Operand byte = operand(name);
        is_indexed = is_indexed || checked.indexed_ram[static_cast<std::size_t>(byte.value.value_or(0) & 0xFF)];
        if (name[4] > '3' && !is_indexed && !(has_functions && scratch.empty()) && is_free(byte) &&
            scratch.size() < most_needed)
            scratch.push_back(byte);
    }
    // The kernel uses the bottom of the stack in the same way, and batari Basic spoils temp7 at each far call.
    if (scratch.empty()) scratch.push_back(operand(is_free(operand("stack1")) ? "stack1" : "temp7"));
    return scratch;
}

std::vector<int> list_plain_variables(const CheckedProgram& checked) {
    std::vector<int> addresses;
    if (checked.has_assembly) return addresses;
    for (char letter = 'a'; letter <= 'z'; ++letter) {
        const Symbol& variable = checked.symbols.get({letter}, {});
        if (variable.source.file == nullptr && variable.operand.value) addresses.push_back(*variable.operand.value);
    }
    return addresses;
}

bool streams_fit_pages(const CheckedProgram& checked) {
    // Only the standard kernel's bank is sure to have short pictures, and routines to fill the gaps between pages.
    bool fit = checked.target.kernel->kind == KernelKind::standard && !checked.target.cartridge.has_banks() &&
               !checked.has_assembly;
    for_each_statement(checked.statements, [&](const Statement& statement) {
        const auto* data = statement.as<ast::Data>();
        if (data == nullptr) return;
        if (data->pointer ? data->entries.size() >= 0x100 : checked.pointed_tables.contains(data->name.text))
            fit = false;
    });
    return fit;
}

}  // namespace woodgrain::compiler
