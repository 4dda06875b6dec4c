// DASM's symbol file, column for column: debuggers and scripts parse it.
#include <algorithm>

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
    append_padded(out, symbol.name, 24);
    out += ' ';
    append_number(out, static_cast<std::uint64_t>(symbol.value), 16, 4, '0');
    out += symbol.is_formula ? "      str eqm " : symbol.text ? "      str     " : "              ";
    if (symbol.is_formula) {
        out += symbol.is_referenced ? "(RS)" : "( S)";
    } else {
        out += symbol.is_referenced ? "(R )" : "    ";
    }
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
