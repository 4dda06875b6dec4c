#include "tools/session/compiled_game.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "support/text.h"

namespace woodgrain::tools {
namespace {

using compiler::RomContent;
using compiler::RomRange;

std::set<std::string_view> words_in_code(const compiler::Result& result) {
    std::set<std::string_view> words;
    for (const compiler::CodeLine& line : result.lines) {
        const std::string& text = line.text;
        for (auto start = text.begin(); start != text.end();) {
            const auto end = std::find_if_not(start, text.end(), is_word_character);
            words.emplace(start, end);
            start = std::find_if(end, text.end(), is_word_character);
        }
    }
    return words;
}

// Banks of a 64K game share addresses, and these labels belong to the last.
std::optional<CodePlace> place_of_label(const compiler::Result& result, std::string_view name) {
    const auto symbol = std::ranges::find(result.symbols, name, &compiler::NamedValue::name);
    if (symbol == result.symbols.end()) return std::nullopt;
    const auto address = static_cast<emu::Address>(symbol->value);
    const auto range = std::find_if(result.ranges.rbegin(), result.ranges.rend(), [&](const RomRange& candidate) {
        return address >= candidate.address && address < candidate.address + candidate.size;
    });
    return range == result.ranges.rend() ? std::nullopt : std::optional(CodePlace(range->bank - 1, address));
}

}  // namespace

void add_variables(const std::vector<compiler::Variable>& variables, GameSymbols& symbols) {
    using enum GameSymbol::Type;
    constexpr std::array types{byte, fixed_point, fixed_point, signed_byte, word, bit};  // by NumberFormat
    for (const compiler::Variable& variable : variables) {
        GameSymbol symbol{.value = variable.address,
                          .kind = GameSymbol::Kind::variable,
                          .type = types.at(static_cast<std::size_t>(variable.format)),
                          .high = variable.high_address,
                          .bit = variable.bit,
                          .is_local = !variable.routine.empty()};
        if (!variable.is_typed && (symbol.type == byte || symbol.type == fixed_point)) symbol.type = none;
        if (variable.format == compiler::NumberFormat::fixed_4_4) symbol.fraction = variable.address;
        if (variable.format == compiler::NumberFormat::fixed_8_8) symbol.fraction = variable.fraction_address;
        symbols[variable.name] = symbol;
        if (!variable.name.ends_with(']')) continue;
        GameSymbol& array = symbols[variable.name.substr(0, variable.name.rfind('['))];
        array.kind = GameSymbol::Kind::variable;
        ++array.length;
    }
}

GameSymbols game_symbols(const compiler::Result& result) {
    using Kind = GameSymbol::Kind;
    GameSymbols symbols;
    for (const compiler::NamedValue& symbol : result.symbols) symbols[symbol.name] = {symbol.value, Kind::constant};
    for (const RomRange& range : result.ranges) {
        const auto table = range.content == RomContent::data ? symbols.find(range.name) : symbols.end();
        if (table != symbols.end()) table->second.kind = Kind::variable;
    }
    for (const auto& [name, readout] : result.readouts) symbols[name] = {.kind = Kind::variable, .readout = readout};
    const std::set<std::string_view> words = words_in_code(result);
    add_variables(result.variables, symbols);
    for (const compiler::Variable& variable : result.variables)
        symbols[variable.name].is_used = words.contains(variable.name.substr(0, variable.name.find('[')));
    return symbols;
}

CodeMap code_map(const compiler::Result& result) {
    CodeMap map{.restart = place_of_label(result, "clearmem"),
                .drawscreen = place_of_label(result, "drawscreen"),
                .vblank = place_of_label(result, "vblank_bB_code"),
                .minikernel = place_of_label(result, "minikernel")};
    for (const RomRange& range : result.ranges) {
        if (range.name.starts_with("wg_screen_"))
            map.screens.emplace_back(range.bank - 1, static_cast<emu::Address>(range.address));
    }
    std::map<std::string_view, std::size_t> labels;
    for (const compiler::CodeLine& line : result.lines) {
        const auto [label, is_new] = labels.try_emplace(line.label, labels.size());
        if (is_new) map.labels.push_back(line.label);
        map.lines.push_back({line.file, line.number, line.text, label->second});
    }
    std::set<std::string_view> basic_labels;
    for (const compiler::NamedValue& symbol : result.symbols) {
        if (symbol.name.starts_with('.')) basic_labels.insert(std::string_view(symbol.name).substr(1));
    }
    for (const compiler::CodeStatement& statement : result.statements) {
        const std::string_view text = result.lines[statement.line].text;
        const bool is_label =
            statement.offset == 0 && basic_labels.contains(text.substr(0, text.find_first_of(" \t:;")));
        const std::string word =
            to_lower(leading_word(text.substr(std::min<std::size_t>(statement.offset, text.size()))));
        const bool is_divider =
            is_label || is_one_of(word, {"else", "endif", "case", "endselect", "endsub", "endfunction"});
        map.statements.push_back(
            {statement.line, statement.next, statement.is_assembly, is_divider, statement.starts_arm});
    }
    for (const compiler::CodeRoutine& routine : result.routines)
        map.routines.push_back({routine.name, routine.file, routine.first_line, routine.last_line});
    for (const RomRange& range : result.ranges) {
        if (range.origins.empty()) continue;
        const std::size_t start = CodePlace(range.bank - 1, range.address).index();
        map.origins_of_place.resize(std::max(map.origins_of_place.size(), start + range.size));
        std::ranges::fill(std::span(map.origins_of_place).subspan(start, range.size),
                          static_cast<std::uint32_t>(map.origins.size()));
        map.origins.push_back({range.origins, range.is_shared});
        std::ranges::sort(map.origins.back().statements);
    }
    return map;
}

}  // namespace woodgrain::tools
