#include "compiler/sema/checked_program.h"

#include "compiler/sema/check_statements.h"
#include "compiler/sema/declare_names.h"
#include "compiler/sema/gather_assembly.h"
#include "compiler/sema/labels.h"
#include "compiler/sema/settings.h"
#include "compiler/sema/surprises.h"
#include "compiler/syntax/parse_number.h"

namespace woodgrain::compiler {
namespace {

std::optional<int> constant_index(const Symbols& symbols, const Token& index) {
    if (const Symbol* symbol = symbols.find(index.text))
        return symbol->kind == SymbolKind::constant ? symbol->operand.value : std::nullopt;
    try {
        return parse_number(index).value;
    } catch (const InputError&) {
        return std::nullopt;  // reported with its statement
    }
}

void note_named_memory(CheckedProgram& checked, const WordUses& uses) {
    const auto mark = [&](RamSet& set, const std::string& name, int offset) {
        const Symbol* symbol = checked.symbols.find(name);
        if (symbol == nullptr) return;
        for (const auto address : {symbol->operand.value, symbol->fraction.value}) {
            if (address && *address >= 0x80 && *address < 0x100)
                set.set(static_cast<std::size_t>((*address + offset) & 0xFF));
        }
    };
    for (const std::string& word : uses.all) {
        // Without an index, BASIC takes only a hexadecimal constant for an address.
        const Symbol* symbol = checked.symbols.find(word);
        if (symbol != nullptr && (symbol->kind != SymbolKind::constant || symbol->is_hex))
            mark(checked.named_ram, word, 0);
    }
    for (const std::string& word : checked.assembly_words) mark(checked.named_ram, word, 0);
    for (const std::string& word : uses.indexed) mark(checked.indexed_ram, word, 0);
    for (const auto& [word, index] : uses.elements) {
        const auto offset = constant_index(checked.symbols, index);
        mark(offset ? checked.named_ram : checked.indexed_ram, word, offset.value_or(0));
    }
    // A stream's pointer has a second byte.
    for_each_statement(checked.statements, [&](const Statement& statement) {
        const auto* data = statement.as<ast::Data>();
        if (data == nullptr) return;
        if (data->pointer) mark(checked.named_ram, data->name.text, 1);
        if (uses.pointed.contains(data->name.text) || checked.assembly_words.contains(data->name.text))
            checked.pointed_tables.insert(data->name.text);
    });
}

}  // namespace

CheckedProgram check_program(ParsedProgram parsed, AssemblyFiles& files, Messages& messages) {
    CheckedProgram checked{.statements = std::move(parsed.statements)};
    const bool has_every_line = !messages.has_errors();
    checked.target = read_settings(checked.statements, messages);
    for (const Slip& slip : parsed.slips) messages.warn(Warning::slip, slip.where, slip.message, slip.hint);
    declare_labels(checked, messages);

    const std::size_t errors_before_files = messages.error_count();
    gather_assembly(checked, files, messages);
    if (messages.error_count() > errors_before_files) messages.excuse_all_names();

    checked.symbols.context = {.kernel = checked.target.kernel->name, .defs = std::move(parsed.defs)};
    for (const auto& [name, label] : checked.labels) checked.symbols.context.labels.insert(name);
    declare_names(checked, parsed.uses, messages);
    note_named_memory(checked, parsed.uses);

    if (has_every_line) check_loops(checked, messages);
    check_macro_calls(checked, parsed.macros, messages);
    warn_about_surprises(checked, messages);
    return checked;
}

}  // namespace woodgrain::compiler
