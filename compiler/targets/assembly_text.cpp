// Just enough reading of assembly to find its labels, includes and names without assembling it.
#include <tuple>

#include "compiler/assembler/kernel_files.h"
#include "compiler/targets/assembly_files.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

std::string_view without_comment(std::string_view line) {
    bool is_quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (line[i] == '"') is_quoted = !is_quoted;
        if (line[i] == ';' && !is_quoted) return line.substr(0, i);
    }
    return line;
}

std::string_view take_field(std::string_view& rest, std::string_view stops) {
    const std::string_view field = rest.substr(0, rest.find_first_of(stops));
    rest.remove_prefix(field.size());
    return field;
}

}  // namespace

AssemblyFields split_assembly(std::string_view line) {
    std::string_view rest = without_comment(line);
    AssemblyFields fields;
    if (!rest.starts_with('#')) fields.label = take_field(rest, " \t:=");
    if (fields.label.empty()) {
        // With a colon, a label may be indented.
        std::string_view indented = trim(rest);
        const std::string_view word = take_field(indented, " \t:\"'");
        if (indented.starts_with(':')) std::tie(fields.label, rest) = std::pair(word, indented);
    }
    if (rest.starts_with(':')) rest.remove_prefix(1);
    rest = trim(rest);
    if (rest.starts_with('.') || rest.starts_with('#')) rest.remove_prefix(1);
    if (rest.starts_with('=')) return {fields.label, "=", trim(rest.substr(1))};
    const std::string_view operation = take_field(rest, " \t");
    fields.operation = to_lower(operation.substr(0, operation.find('.')));
    fields.arguments = trim(rest);
    return fields;
}

void collect_words(std::string_view line, WordSet& words) {
    const std::string_view code = without_comment(line);
    for (std::size_t at = 0; at < code.size();) {
        const char first = code[at];
        std::size_t end = at + 1;
        if (first == '"') end = std::min(code.find('"', end), code.size()) + 1;
        if (is_word_character(first) || first == '.' || first == '$') {
            while (end < code.size() && is_word_character(code[end])) ++end;
        }
        if (is_letter(first) || first == '_' || (first == '.' && end > at + 1))
            words.emplace(code.substr(at, end - at));
        at = end;
    }
}

const WordSet& stock_names() {
    static const WordSet names = [] {
        WordSet found;
        for (const EmbeddedFile& file : kernel_files()) {
            if (!file.name.ends_with(".h")) continue;
            for (const std::string_view line : split_lines(file.content)) {
                if (!line.empty() && is_word_character(line[0]))
                    found.emplace(line.substr(0, line.find_first_of(" \t=")));
            }
        }
        return found;
    }();
    return names;
}

}  // namespace woodgrain::compiler
