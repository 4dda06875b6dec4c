#include "compiler/driver/type_notes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr std::string_view note_mark = "--- var ";

// In the order of NumberFormat.
constexpr auto type_names = std::to_array<std::string_view>({"byte", "4.4", "8.8", "signed", "word", "bit"});

}  // namespace

std::string_view type_name(NumberFormat format) { return type_names.at(static_cast<std::size_t>(format)); }

std::string describe_types(const std::vector<Variable>& variables) {
    std::string text;
    for (const Variable& variable : variables) {
        if (!variable.is_typed) continue;
        const int second = variable.format == NumberFormat::bit    ? variable.bit
                           : variable.format == NumberFormat::word ? variable.high_address
                                                                   : variable.fraction_address;
        text += fmt::format("{}{} {} {:04x} {:04x}\n", note_mark, variable.name, type_name(variable.format),
                            variable.address, second);
    }
    return text;
}

std::vector<Variable> read_type_notes(std::string_view symbol_file) {
    std::vector<Variable> variables;
    for (const std::string_view line : split_lines(symbol_file)) {
        if (!line.starts_with(note_mark)) continue;
        std::istringstream fields{std::string(line.substr(note_mark.size()))};
        Variable variable{.is_typed = true};
        std::string type;
        fields >> variable.name >> type >> std::hex >> variable.address >> variable.high_address;
        const auto* const known = std::ranges::find(type_names, type);
        if (!fields || known == type_names.end()) continue;
        variable.format = static_cast<NumberFormat>(known - type_names.begin());
        variable.fraction_address = variable.high_address;
        variable.bit = variable.format == NumberFormat::bit ? variable.high_address % 8 : 0;
        const std::size_t dot = variable.name.find('.');
        if (dot != std::string::npos) variable.routine = variable.name.substr(0, dot);
        variables.push_back(std::move(variable));
    }
    return variables;
}

}  // namespace woodgrain::compiler
