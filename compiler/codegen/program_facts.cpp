#include "compiler/codegen/program_facts.h"

namespace woodgrain::compiler {

std::vector<ir::Equate> list_equates(const CheckedProgram& checked) {
    std::vector<ir::Equate> equates;
    for (const auto& [name, setting] : checked.target.switches)
        equates.push_back({name, setting.value, setting.source});
    for (const SymbolId id : checked.declared) {
        const Symbol& symbol = checked.symbols[id];
        equates.push_back({std::string(symbol.operand.name()), symbol.definition, symbol.source});
    }
    return equates;
}

std::vector<Operand> choose_scratch(const CheckedProgram& checked) {
    std::vector<Operand> scratch;
    for (const int address : checked.memory.scratch()) scratch.push_back(checked.memory.operand(address));
    // The assembler then says that the program's own RAM map lacks it.
    if (scratch.empty()) scratch.push_back(Operand::label("temp7"));
    for (Operand& byte : scratch) byte.is_borrowed = true;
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
    bool fit = checked.target.kernel->facts.has_short_pictures && !checked.target.cartridge.has_banks() &&
               !checked.has_assembly;
    for_each_statement(checked.statements, [&](const bound::Statement& statement) {
        const auto* data = statement.as<bound::Data>();
        if (data == nullptr) return;
        if (data->pointer ? data->bytes.size() >= 0x100 : checked.symbols[data->table].is_address_taken) fit = false;
    });
    return fit;
}

}  // namespace woodgrain::compiler
