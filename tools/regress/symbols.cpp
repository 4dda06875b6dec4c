#include "tools/regress/symbols.h"

#include <charconv>

#include "support/text.h"

namespace woodgrain::tools {

GameSymbols parse_symbol_file(std::string_view bytes) {
    GameSymbols symbols;
    const std::string text = decode_text(bytes);
    for (const std::string_view line : split_lines(text)) {
        const std::size_t gap = line.find_first_of(" \t");
        if (gap == 0 || gap == std::string_view::npos) continue;
        const std::string_view rest = trim(line.substr(gap));
        const std::string_view digits = rest.substr(0, rest.find_first_of(" \t"));
        std::uint32_t value = 0;
        const auto [end, problem] = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
        const bool is_unresolved = rest.find("????") != std::string_view::npos;
        if (problem != std::errc() || end != digits.data() + digits.size() || is_unresolved) continue;
        symbols.emplace(line.substr(0, gap), GameSymbol{.value = value});
    }
    return symbols;
}

}  // namespace woodgrain::tools
