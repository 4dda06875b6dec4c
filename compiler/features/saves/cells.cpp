#include "compiler/features/saves/cells.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::compiler::saves {
namespace {

constexpr int score_size = 3;

[[noreturn]] void refuse_part(const Expr& written, std::string_view why) {
    throw InputError(written.span, fmt::format("{} can't be saved or loaded", why),
                     fmt::format("name all of `{}`", written.operands[0].span.text()));
}

std::vector<Cell> cells_of_bits(const Symbol& bits) {
    if (bits.length == 0) return {{bits.operand, 1 << bits.first_bit, true}};
    // Lone bits may fill the rest of its last byte.
    std::vector<Cell> cells;
    for (int first = 0; first < bits.length; first += 8)
        cells.push_back({bits.operand.plus(first / 8), (1 << std::min(8, bits.length - first)) - 1});
    return cells;
}

std::vector<Cell> cells_of_var(const Symbol& variable, const Expr& written, Resolver& resolver) {
    const bool is_element = written.kind == Expr::Kind::index;
    if (variable.type == ast::Type::bit) {
        if (is_element) refuse_part(written, "one bit of an array");
        return cells_of_bits(variable);
    }
    const std::optional<int> first = is_element ? resolver.index_of(written).known() : 0;
    if (!first) refuse_part(written, "an element with a computed index");
    std::vector<Operand> halves{variable.operand};
    if (variable.type == ast::Type::word) halves.push_back(variable.high);
    if (variable.type == ast::Type::fixed_8_8) halves.push_back(variable.fraction);
    std::vector<Cell> cells;
    for (const Operand& half : halves) {
        for (int i = 0; i < (is_element ? 1 : std::max(variable.length, 1)); ++i)
            cells.push_back({half.plus(*first + i)});
    }
    return cells;
}

// Either name of a Superchip's byte gives the one that reads it.
Operand lasting_address(const Operand& place, const Expr& written, const Analysis& analysis) {
    constexpr int read_port = 0x80;
    const int address = place.value.value_or(0);
    if (analysis.target.cartridge.has_superchip && (address & 0x1F00) == 0x1000)
        return (address & read_port) != 0 ? place : place.plus(read_port);
    const auto byte = analysis.memory.bytes().find(address);
    if (byte == analysis.memory.bytes().end())
        throw InputError(written.span,
                         fmt::format("`{}` is not in RAM, so it can't be saved or loaded", written.span.text()));
    if (byte->second.role == MemoryModel::Role::temp || byte->second.role == MemoryModel::Role::switch_temp) {
        throw InputError(written.span, fmt::format("`save` and `load` use `{}` themselves", written.span.text()),
                         "keep the value in a variable");
    }
    return place;
}

}  // namespace

std::vector<Cell> cells_of(const Expr& variable, Resolver& resolver) {
    if (variable.kind == Expr::Kind::bit) refuse_part(variable, "one bit of a byte");
    if (const Symbol* var = resolver.var_of(variable)) {
        std::vector<Cell> cells = cells_of_var(*var, variable, resolver);
        for (Cell& cell : cells) cell.local = var->is_local ? var->id : SymbolId::none;
        return cells;
    }
    const Symbol* symbol = resolver.symbol_of(variable);
    if (variable.kind == Expr::Kind::number || (symbol != nullptr && symbol->kind == SymbolKind::constant))
        throw InputError(variable.span,
                         fmt::format("`{}` is not a variable, so it can't be saved or loaded", variable.span.text()));
    const Value place = resolver.place(variable);
    if (place.kind != Value::Kind::load) refuse_part(variable, "an element with a computed index");
    std::vector<Operand> addresses{place.operand};
    if (symbol != nullptr && symbol->kind == SymbolKind::fixed_8_8) addresses.push_back(symbol->fraction);
    for (int i = 1; symbol != nullptr && symbol->name == "score" && i < score_size; ++i)
        addresses.push_back(place.operand.plus(i));
    std::vector<Cell> cells;
    cells.reserve(addresses.size());
    for (const Operand& address : addresses) cells.push_back({lasting_address(address, variable, resolver.analysis())});
    return cells;
}

}  // namespace woodgrain::compiler::saves
