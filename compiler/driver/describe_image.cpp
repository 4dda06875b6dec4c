#include "compiler/driver/describe_image.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

// The assembler writes a label with a dot as `0.main`.
std::vector<assembler::Symbol> public_symbols(std::vector<assembler::Symbol> symbols, const CheckedProgram& checked) {
    WordSet seen;
    for (assembler::Symbol& symbol : symbols) {
        const std::size_t dot = symbol.name.find('.');
        if (!is_digit(symbol.name[0]) || dot == std::string::npos) continue;
        const std::string label = symbol.name.substr(dot);
        if (checked.labels.contains(label.substr(1)) && seen.insert(label).second) symbol.name = label;
    }
    std::erase_if(symbols, [](const assembler::Symbol& symbol) {
        return is_digit(symbol.name[0]) || symbol.name.starts_with("wg_L");
    });
    return symbols;
}

// Stella's debugger calls an address by the first name that the symbol file gives it, so the best names go first.
std::uint32_t rank_for_debugger(const std::string& name, const Symbols& symbols) {
    enum Rank : std::uint32_t { authors, kernels, letter, capital_letter, constant };
    const Symbol* symbol = symbols.find(name);
    if (symbol != nullptr && symbol->kind == SymbolKind::constant) return constant;
    if (name.starts_with('.') || (symbol != nullptr && symbol->source.file != nullptr)) return authors;
    if (name.size() > 1) return kernels;
    return to_lower(name) == name ? letter : capital_letter;
}

std::vector<RomRange> map_rom(const link::Image& image) {
    std::vector<RomRange> ranges;
    for (const assembler::LineExtent& extent : image.assembled.extents) {
        const link::LineOrigin origin = image.assembly.origin_of(extent.main_line);
        const SourceFile* file = origin.source.file != nullptr && !origin.source.file->name().starts_with('<')
                                     ? origin.source.file
                                     : nullptr;
        const int line = file != nullptr ? origin.source.line() : 0;
        const std::uint32_t offset = extent.origin - image.first_origin;
        const std::string& name = image.assembly.owner(origin);
        if (!ranges.empty() && ranges.back().offset + ranges.back().size == offset && ranges.back().line == line &&
            ranges.back().name == name) {
            ranges.back().size += extent.size;
            continue;
        }
        ranges.push_back({.offset = offset,
                          .size = extent.size,
                          .address = static_cast<std::uint16_t>(extent.address),
                          .bank = number_of(origin.bank),
                          .content = static_cast<RomContent>(origin.content),
                          .name = name,
                          .file = file != nullptr ? file->name() : "",
                          .line = line,
                          .line_text = file != nullptr ? std::string(file->line_text(line)) : ""});
    }
    return ranges;
}

std::vector<Variable> list_variables(const Symbols& symbols) {
    std::vector<Variable> variables;
    for (const auto& [name, symbol] : symbols.all()) {
        const bool is_variable = symbol.kind == SymbolKind::variable || symbol.kind == SymbolKind::fixed_4_4 ||
                                 symbol.kind == SymbolKind::fixed_8_8;
        if (!is_variable || !symbol.operand.value || name.starts_with("wg_")) continue;
        const NumberFormat format = symbol.kind == SymbolKind::variable    ? NumberFormat::byte
                                    : symbol.kind == SymbolKind::fixed_4_4 ? NumberFormat::fixed_4_4
                                                                           : NumberFormat::fixed_8_8;
        variables.push_back({name, static_cast<std::uint16_t>(*symbol.operand.value), format,
                             static_cast<std::uint16_t>(symbol.fraction.value.value_or(0))});
    }
    std::sort(variables.begin(), variables.end(), [](const Variable& a, const Variable& b) { return a.name < b.name; });
    return variables;
}

}  // namespace

void describe_image(link::Image& image, const CheckedProgram& checked, Result& result) {
    const Cartridge& cartridge = checked.target.cartridge;
    result.cartridge = cartridge.name;
    result.is_pal = checked.target.is_pal;
    for (std::size_t i = 0; i < cartridge.banks.size(); ++i) {
        const std::string bank = !cartridge.has_banks()          ? ""
                                 : cartridge.banks[i].holds_code ? fmt::format("bank {}", i + 1)
                                                                 : "graphics bank";
        result.free_space.push_back({bank, image.free_bytes[i]});
    }
    std::vector<assembler::Symbol> symbols = public_symbols(std::move(image.assembled.symbols), checked);
    for (assembler::Symbol& symbol : symbols) symbol.order = rank_for_debugger(symbol.name, checked.symbols);
    result.symbol_file = assembler::format_symbols(symbols, assembler::SymbolOrder::by_definition);
    for (const assembler::Symbol& symbol : symbols) result.symbols.push_back({symbol.name, symbol.value});
    result.variables = list_variables(checked.symbols);
    result.ranges = map_rom(image);
    result.rom = std::move(image.assembled.output);
    result.listing = std::move(image.assembled.listing);
    result.remarks = std::move(image.assembled.echoes);
    result.assembly = image.assembly.take_text();
}

}  // namespace woodgrain::compiler
