#include "compiler/driver/describe_image.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "compiler/driver/type_notes.h"
#include "compiler/sema/scopes.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

// Stella's debugger calls an address by the first name that the symbol file gives it, so the best names go first.
std::uint32_t rank_for_debugger(const std::string& name, const Symbols& symbols) {
    enum Rank : std::uint32_t { authors, kernels, letter, capital_letter, constant };
    const Symbol* symbol = symbols.find(name);
    if (symbol != nullptr && symbol->kind == SymbolKind::constant) return constant;
    if (name.starts_with('.') || (symbol != nullptr && symbol->source.file != nullptr)) return authors;
    if (name.size() > 1) return kernels;
    return to_lower(name) == name ? letter : capital_letter;
}

// The assembler writes a label with a dot as `0.main`.
std::vector<assembler::Symbol> public_symbols(std::vector<assembler::Symbol> symbols, const CheckedProgram& checked) {
    WordSet seen;
    for (assembler::Symbol& symbol : symbols) {
        const std::size_t dot = symbol.name.find('.');
        if (!is_digit(symbol.name[0]) || dot == std::string::npos) continue;
        const std::string label = symbol.name.substr(dot);
        if (checked.symbols.find_label(label.substr(1)) != nullptr && seen.insert(label).second) symbol.name = label;
    }
    // Where the program has taken one of the kernel's names, it shows the program's. But debuggers start at `game`.
    for (const Symbol& own : checked.symbols.all()) {
        if (!checked.symbols.kernel_labels.contains(own.name) || own.name == "game") continue;
        const std::string_view spelling = own.operand.name();
        if (spelling.empty() || spelling == own.name) continue;
        std::erase_if(symbols, [&](const assembler::Symbol& symbol) { return symbol.name == own.name; });
        const auto found = std::ranges::find(symbols, spelling, &assembler::Symbol::name);
        if (found != symbols.end()) found->name = own.name;
    }
    std::erase_if(symbols, [&](const assembler::Symbol& symbol) {
        const Symbol* own = checked.symbols.find(symbol.name);
        return is_digit(symbol.name[0]) || symbol.name.starts_with("wg_L") ||
               (own != nullptr && is_hidden_by_var(*own, checked.symbols));
    });
    for (assembler::Symbol& symbol : symbols) {
        symbol.order = rank_for_debugger(symbol.name, checked.symbols);
        const Symbol* own = checked.symbols.find(symbol.name);
        if (own != nullptr && own->is_var) symbol.name = public_name(*own);
    }
    return symbols;
}

bool is_users(Span span) { return span.file != nullptr && !span.file->name().starts_with('<'); }

// A line can hold thousands of statements, each with a range of its own.
std::string start_of_line(Span span) {
    constexpr std::size_t longest = 1000;
    const std::string_view text = span.file->line_text(span.line());
    std::size_t length = std::min(text.size(), longest);
    while (length < text.size() && is_utf8_continuation(text[length])) --length;
    return std::string(text.substr(0, length));
}

void list_origins(const ir::Origin& source, DebugInfo& debug, RomRange& range) {
    const std::vector<Span> origins = debug.origins.list(source);
    range.is_shared = origins.size() > 1;
    for (const Span& origin : origins) {
        if (is_users(origin)) range.origins.push_back(debug.statements.index_of(origin, range.name));
    }
}

RomRange describe_line(const link::Image& image, const link::LineOrigin& line, DebugInfo& debug) {
    RomRange range{.bank = number_of(line.bank),
                   .content = static_cast<RomContent>(line.content),
                   .name = image.assembly.owner(line)};
    if (!is_users(line.source)) {
        if (line.source.merge != 0) list_origins(line.source, debug, range);
        return range;
    }
    range.file = line.source.file->name();
    range.line = line.source.line();
    range.line_text = start_of_line(line.source);
    if (range.content == RomContent::data || range.content == RomContent::picture) return range;
    // The optimiser may have moved the code away from its label.
    if (const auto label = debug.statements.label_of(line.source)) {
        range.name = *label;
        range.content = label->starts_with("wg_") ? RomContent::kernel : RomContent::code;
    }
    if (range.content != RomContent::code) return range;
    list_origins(line.source, debug, range);
    return range;
}

std::vector<RomRange> map_rom(const link::Image& image, DebugInfo& debug) {
    std::vector<RomRange> ranges;
    const auto source_of = [](const RomRange& range) {
        return std::tie(range.line, range.name, range.origins, range.is_shared);
    };
    for (const assembler::LineExtent& extent : image.assembled.extents) {
        RomRange range = describe_line(image, image.assembly.origin_of(extent.main_line), debug);
        range.offset = extent.origin - image.first_origin;
        range.size = extent.size;
        range.address = static_cast<std::uint16_t>(extent.address);
        if (!ranges.empty() && ranges.back().offset + ranges.back().size == range.offset &&
            source_of(ranges.back()) == source_of(range)) {
            ranges.back().size += range.size;
        } else {
            ranges.push_back(std::move(range));
        }
    }
    return ranges;
}

// A call to another bank is several instructions, and the first has the arguments.
std::vector<RunTimeCheck> list_checks(const link::Image& image, std::vector<std::vector<ir::Limit>> marked) {
    std::vector<RunTimeCheck> checks;
    for (const assembler::LineExtent& extent : image.assembled.extents) {
        const link::LineOrigin line = image.assembly.origin_of(extent.main_line);
        if (line.source.check == 0) continue;
        for (const ir::Limit& limit : std::exchange(marked[line.source.check - 1], {})) {
            checks.push_back({number_of(line.bank), static_cast<std::uint16_t>(extent.address),
                              static_cast<RunTimeCheck::Subject>(limit.subject),
                              static_cast<std::uint16_t>(limit.address), limit.bias, limit.most, limit.message,
                              limit.hint});
        }
    }
    return checks;
}

std::vector<StreamTable> list_streams(const CheckedProgram& checked, const std::vector<NamedValue>& symbols) {
    std::map<std::string_view, std::int64_t> addresses;
    for (const NamedValue& symbol : symbols) addresses.emplace(symbol.name, symbol.value);
    std::vector<StreamTable> streams;
    for_each_statement(checked.statements, [&](const bound::Statement& statement) {
        const auto* data = statement.as<bound::Data>();
        const int pointer = data != nullptr && data->pointer ? data->pointer->value.value_or(0) : 0;
        if (pointer == 0) return;
        const Symbol& table = checked.symbols[data->table];
        const auto address = addresses.find(table.operand.name());
        if (address == addresses.end()) return;
        streams.push_back({std::string(table.source.text()), static_cast<std::uint16_t>(pointer),
                           static_cast<std::uint16_t>(address->second), static_cast<int>(data->bytes.size())});
    });
    return streams;
}

// An array is listed by its elements.
void list_var(const Symbol& symbol, std::vector<Variable>& variables) {
    using enum NumberFormat;
    constexpr std::array formats{byte, signed_byte, bit, word, fixed_8_8, fixed_4_4};  // by ast::Type
    const NumberFormat format = formats.at(static_cast<std::size_t>(symbol.type));
    const std::string name = public_name(symbol);
    for (int index = 0; index < std::max(symbol.length, 1); ++index) {
        const auto address = [&](const Operand& first) {
            return static_cast<std::uint16_t>(first.value ? *first.value + (format == bit ? index / 8 : index) : 0);
        };
        variables.push_back({symbol.length == 0 ? name : fmt::format("{}[{}]", name, index), address(symbol.operand),
                             format, address(symbol.fraction), address(symbol.high),
                             format == bit ? symbol.first_bit + index % 8 : 0, true,
                             symbol.is_local ? name.substr(0, name.find('.')) : ""});
    }
}

std::vector<Variable> list_variables(const Symbols& symbols) {
    std::vector<Variable> variables;
    for (const Symbol& symbol : symbols.all()) {
        const std::string& name = symbol.name;
        const bool is_variable = symbol.kind == SymbolKind::variable || symbol.kind == SymbolKind::fixed_4_4 ||
                                 symbol.kind == SymbolKind::fixed_8_8;
        if (!is_variable || !symbol.operand.value || name.starts_with("wg_")) continue;
        if (symbol.is_var) list_var(symbol, variables);
        if (symbol.is_var || is_hidden_by_var(symbol, symbols)) continue;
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

void describe_image(link::Image& image, const CheckedProgram& checked, DebugInfo debug, Result& result) {
    const Cartridge& cartridge = checked.target.cartridge;
    result.cartridge = cartridge.name;
    result.is_pal = checked.target.is_pal;
    result.is_pal60 = checked.target.is_pal60;
    for (std::size_t i = 0; i < cartridge.banks.size(); ++i) {
        const std::string bank = !cartridge.has_banks()          ? ""
                                 : cartridge.banks[i].holds_code ? fmt::format("bank {}", i + 1)
                                                                 : "graphics bank";
        result.free_space.push_back({bank, image.free_bytes[i]});
    }
    std::vector<assembler::Symbol> symbols = public_symbols(std::move(image.assembled.symbols), checked);
    result.symbol_file = assembler::format_symbols(symbols, assembler::SymbolOrder::by_definition);
    for (const assembler::Symbol& symbol : symbols) result.symbols.push_back({symbol.name, symbol.value});
    result.variables = list_variables(checked.symbols);
    result.symbol_file += describe_types(result.variables);
    result.ranges = map_rom(image, debug);
    result.checks = list_checks(image, std::move(debug.checks));
    result.streams = list_streams(checked, result.symbols);
    debug.statements.move_into(result);
    result.rom = std::move(image.assembled.output);
    result.listing = std::move(image.assembled.listing);
    result.remarks = std::move(image.assembled.echoes);
    result.assembly = image.assembly.take_text();
}

}  // namespace woodgrain::compiler
