#include "apps/cli/trace.h"

#include <fmt/core.h>

#include <algorithm>

namespace woodgrain::cli {

Trace::Trace(const std::vector<std::string>& lists, const tools::GameSymbols& symbols, emu::Tv tv) {
    const tools::ProbeResolver resolver(symbols, tv);
    std::string heading = "frame";
    for (std::string list : lists) {
        std::ranges::replace(list, '\n', ' ');
        const SourceFile file("--trace", list);
        tools::LineScanner line(file, 1);
        do {
            const tools::Operand operand = tools::read_operand(line);
            columns_.push_back(resolver.place(operand));
            const std::string_view name = operand.span.text();
            heading +=
                name.find(',') == std::string_view::npos ? fmt::format(",{}", name) : fmt::format(",\"{}\"", name);
        } while (line.take(","));
        if (!line.at_end()) line.expected("a comma");
    }
    fmt::print("{}\n", heading);
}

void Trace::print_row(const emu::Console& console) const {
    std::string row = std::to_string(console.frame_number()) + ',';
    for (const tools::Probe& column : columns_)
        row += tools::format_value(column.read(console), tools::Radix::decimal) + ',';
    row.back() = '\n';
    std::fputs(row.c_str(), stdout);
}

}  // namespace woodgrain::cli
