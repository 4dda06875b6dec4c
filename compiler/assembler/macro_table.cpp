#include "compiler/assembler/macro_table.h"

#include <algorithm>
#include <charconv>

#include "support/text.h"

namespace woodgrain::assembler {
namespace {

// Every comma separates, even one in a string or in brackets.
std::vector<std::string_view> split_arguments(std::string_view operand) {
    std::vector<std::string_view> arguments{operand};
    while (!operand.empty()) {
        const std::size_t comma = std::min(operand.find(','), operand.size());
        arguments.push_back(operand.substr(0, comma));
        operand = trim(operand.substr(std::min(comma + 1, operand.size())));
    }
    return arguments;
}

// Anything that is not a number means `{0}`.
std::size_t parameter_number(std::string_view text) {
    text = trim(text);
    std::size_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

// Strings and the comment are left alone, and so is a parameter that has no argument.
std::string replace_parameters(std::string_view line, std::span<const std::string_view> arguments) {
    std::string result;
    std::size_t at = 0;
    while (at < line.size() && line[at] != ';' && result.size() <= longest_statement) {
        std::size_t next = line[at] == '"' || line[at] == '\'' ? skip_quotation(line, at) : at + 1;
        std::string_view piece = line.substr(at, next - at);
        if (line[at] == '{') {
            const std::size_t close = line.find('}', at);
            if (close == std::string_view::npos) break;
            const std::size_t number = parameter_number(line.substr(next, close - next));
            next = close + 1;
            piece = number < arguments.size() ? arguments[number] : line.substr(at, next - at);
        }
        result += piece;
        at = next;
    }
    return result += line.substr(at);
}

}  // namespace

void MacroTable::define(TextId name, const Statement& definition, std::span<Statement> body) {
    macros_.try_emplace(name, Macro{&definition, body, std::ranges::any_of(body, &Statement::has_parameter)});
}

const Macro* MacroTable::find(TextId name) const {
    const auto found = macros_.find(name);
    return found == macros_.end() ? nullptr : &found->second;
}

std::vector<std::string_view> MacroTable::names() const {
    std::vector<std::string_view> names;
    names.reserve(macros_.size());
    for (const auto& [name, macro] : macros_) names.push_back(macro.definition->text(macro.definition->operand));
    return names;
}

std::span<Statement> MacroTable::expand(const Macro& macro, Statement& call) {
    if (!macro.has_parameters) return macro.body;
    if (call.expansion == 0) {
        std::uint32_t& number = expansion_numbers_[{call.name_id, call.text(call.operand)}];
        if (number == 0) {
            expansions_.push_back(substitute(macro, call.text(call.operand)));
            number = static_cast<std::uint32_t>(expansions_.size());
        }
        call.expansion = number;
    }
    return expansions_[call.expansion - 1];
}

std::vector<Statement> MacroTable::substitute(const Macro& macro, std::string_view operand) {
    budget_.spend_memory(macro.body.size_bytes() + operand.size());
    const std::vector<std::string_view> arguments = split_arguments(operand);
    std::vector<Statement> lines(macro.body.begin(), macro.body.end());
    for (Statement& line : lines) {
        if (!line.has_parameter) continue;
        const std::string& text = expanded_lines_.emplace_back(replace_parameters(line.text(), arguments));
        budget_.spend_memory(sizeof(std::string) + text.size() + line.length);
        line = splitter_.split(text, line.source, line.line);
    }
    return lines;
}

}  // namespace woodgrain::assembler
