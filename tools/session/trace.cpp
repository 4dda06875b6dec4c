#include "tools/session/trace.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::tools {

Trace::Trace(const std::vector<std::string>& lists, const GameSymbols& symbols, emu::Tv tv) {
    const ProbeResolver resolver(symbols, tv);
    for (std::string list : lists) {
        std::ranges::replace(list, '\n', ' ');
        const SourceFile file("--trace", list);
        LineScanner line(file, 1);
        do {
            const Operand operand = read_operand(line);
            columns_.push_back(resolver.place(operand));
            const std::string_view name = operand.span.text();
            heading_ +=
                name.find(',') == std::string_view::npos ? fmt::format(",{}", name) : fmt::format(",\"{}\"", name);
        } while (line.take(","));
        if (!line.at_end()) line.expected("a comma");
    }
}

std::string Trace::row(const emu::Console& console) const {
    std::string text = std::to_string(console.frame_number());
    for (const Probe& column : columns_) text += ',' + format_value(column.read(console), Radix::decimal);
    return text;
}

}  // namespace woodgrain::tools
