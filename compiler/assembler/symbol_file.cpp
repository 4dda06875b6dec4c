// DASM's symbol file, column for column: debuggers and scripts parse it.
#include <algorithm>
#include <array>

#include "compiler/assembler/assembler.h"
#include "compiler/assembler/name_order.h"
#include "compiler/assembler/text_columns.h"
#include "support/text.h"

namespace woodgrain::assembler {
namespace {

std::vector<std::uint32_t> order_of_symbols(const std::vector<Symbol>& symbols, SymbolOrder order) {
    std::vector<std::string> folded;
    folded.reserve(symbols.size());
    for (const Symbol& symbol : symbols) folded.push_back(to_lower(symbol.name));
    std::vector<std::uint32_t> indexes = order_of_names({folded.begin(), folded.end()});
    if (order != SymbolOrder::by_name) {
        std::ranges::stable_sort(indexes, {}, [&](std::uint32_t index) {
            return order == SymbolOrder::by_value ? symbols[index].value : std::int64_t{symbols[index].order};
        });
    }
    return indexes;
}

void append_symbol(std::string& out, const Symbol& symbol) {
    constexpr std::size_t name_width = 24;
    std::array<char, 64> columns;
    columns.fill(' ');
    char* end = columns.data() + (name_width - std::min(symbol.name.size(), name_width)) + 1;
    end = put_number<16>(end, static_cast<std::uint64_t>(symbol.value), 4, '0');
    end = put_text(end, symbol.is_formula ? "      str eqm " : symbol.text ? "      str     " : "              ");
    if (symbol.is_formula) {
        end = put_text(end, symbol.is_referenced ? "(RS)" : "( S)");
    } else {
        end = put_text(end, symbol.is_referenced ? "(R )" : "    ");
    }
    out.append(symbol.name).append(columns.data(), static_cast<std::size_t>(end - columns.data()));
    if (symbol.text) out += " \"" + *symbol.text + '"';
    out += '\n';
}

}  // namespace

std::string format_symbols(const std::vector<Symbol>& symbols, SymbolOrder order) {
    std::string out = "--- Symbol List (sorted by ";
    out += order == SymbolOrder::by_name ? "symbol)\n" : order == SymbolOrder::by_value ? "address)\n" : "order)\n";
    out.reserve(symbols.size() * 50);
    for (const std::uint32_t index : order_of_symbols(symbols, order)) append_symbol(out, symbols[index]);
    out += "--- End of Symbol List.\n";
    return out;
}

}  // namespace woodgrain::assembler
