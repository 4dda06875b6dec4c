#include "compiler/sema/checked_program.h"

#include <fmt/core.h>

#include "compiler/sema/declare_names.h"
#include "compiler/sema/gather_assembly.h"
#include "compiler/sema/settings.h"
#include "compiler/syntax/parse_expression.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

Bank check_bank(const Cartridge& cartridge, Bank current, int number, Span where) {
    const int count = static_cast<int>(cartridge.banks.size());
    if (number < 1 || number > count) {
        throw InputError(
            where,
            fmt::format("there is no bank {}: this cartridge has {}", number,
                        count == 1 ? "no banks" : std::to_string(count)),
            cartridge.name == "DPC+" ? "DPC+ keeps bank 7 for graphics" : "`set romsize` chooses a larger one");
    }
    if (number != 1 && number < number_of(current))
        throw InputError(where, fmt::format("bank {} must come before bank {}", number, number_of(current)));
    return number == 1 ? current : Bank{number};
}

void declare_labels(CheckedProgram& checked, Messages& messages) {
    Bank bank{1};
    for_each_statement(checked.statements, [&](const Statement& statement) {
        if (const auto* next = statement.as<ast::Bank>()) {
            messages.attempt([&] { bank = check_bank(checked.target.cartridge, bank, next->number, statement.span); });
        }
        const auto* label = statement.as<ast::Label>();
        if (label == nullptr) return;
        const auto [old, is_new] = checked.labels.emplace(label->name.text, LabelInfo{bank, label->name.span});
        if (is_new) return;
        messages.error(label->name.span, fmt::format("there is already a label `{}`, on line {}", label->name.text,
                                                     old->second.source.line()));
    });
}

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
    checked.target = read_settings(checked.statements, messages);
    for (const Slip& slip : parsed.slips) messages.warn(Warning::slip, slip.where, slip.message, slip.hint);
    declare_labels(checked, messages);
    gather_assembly(checked, files, messages);
    declare_names(checked, parsed.uses, messages);
    note_named_memory(checked, parsed.uses);
    for (const std::string& word : parsed.lost_words) {
        checked.labels.emplace(word, LabelInfo{.is_in_assembly = true});
        if (checked.symbols.find(word) == nullptr)
            checked.symbols.add(word, {.kind = SymbolKind::assembly, .operand = {.is_external = true}});
    }
    checked.has_lost_for = parsed.lost_words.contains("for");
    return checked;
}

}  // namespace woodgrain::compiler
