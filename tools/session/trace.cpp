#include "tools/session/trace.h"

#include <fmt/core.h>

#include "tools/regress/condition.h"

namespace woodgrain::tools {

Trace::Trace(const std::vector<std::string>& lists, const GameSymbols& symbols, emu::Tv tv) {
    const ProbeResolver resolver(symbols, tv);
    for (const std::string& list : lists) {
        for (const auto& [name, probe] : parse_values(list, resolver, "--trace")) {
            columns_.push_back(probe);
            heading_ += name.find(',') == std::string::npos ? fmt::format(",{}", name) : fmt::format(",\"{}\"", name);
        }
    }
}

std::string Trace::row(const emu::Console& console) const {
    std::string text = std::to_string(console.frame_number());
    for (const Probe& column : columns_) text += ',' + format_value(column.read(console), Radix::decimal);
    return text;
}

}  // namespace woodgrain::tools
