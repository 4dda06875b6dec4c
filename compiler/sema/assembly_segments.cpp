#include "compiler/sema/assembly_segments.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

using assembler::Operation;

struct Directive {
    std::string word;     // in lower case, with its suffix
    std::string operand;  // the first
};

Directive directive_on(const assembler::Summary& assembly, std::size_t line) {
    std::string_view rest = assembly.lines[line].text;
    rest = rest.substr(0, rest.find_first_of(";,"));
    const auto take_word = [&] {
        rest = trim(rest);
        const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
        rest.remove_prefix(word.size());
        return word;
    };
    if (assembly.outlines[line].has_label) take_word();
    return {to_lower(take_word()), std::string(trim(rest))};
}

assembler::Expression expression_of(const std::string& text) {
    const assembler::Summary equate = assembler::summarise(AssemblyText{{"wg_value = " + text}});
    return equate.definitions.empty() ? assembler::Expression{} : equate.definitions.front().value;
}

// Where the bytes that follow this line of a `seg.u` lie; empty if only the assembler can tell.
assembler::Expression address_after(const assembler::Summary& assembly, std::size_t line,
                                    assembler::Expression address) {
    const Operation operation = assembly.outlines[line].operation;
    if (operation == Operation::none || operation == Operation::equ) return address;
    const Directive directive = directive_on(assembly, line);
    assembler::Expression operand = expression_of(directive.operand);
    if (operation == Operation::org) return operand;
    const bool counts_bytes = directive.word == "ds" || directive.word == "ds.b" || directive.word == ".ds";
    if (!counts_bytes || address.terms.empty() || operand.terms.empty()) return {};
    address.terms.insert(address.terms.end(), operand.terms.begin(), operand.terms.end());
    address.terms.push_back({.op = assembler::Operator::add});
    const auto number = address.evaluate([](const std::string&) { return std::nullopt; });
    return number ? assembler::Expression{{{.number = *number}}} : address;
}

}  // namespace

std::vector<RomOrigin> find_rom_origins(const assembler::Summary& assembly) {
    std::vector<RomOrigin> origins;
    bool is_in_rom = true;
    int depth = 0;
    for (std::size_t line = 0; line < assembly.outlines.size(); ++line) {
        const Operation operation = assembly.outlines[line].operation;
        if (operation == Operation::mac || operation == Operation::repeat) ++depth;
        if (operation == Operation::endm || operation == Operation::repend) --depth;
        if (operation == Operation::seg) is_in_rom = directive_on(assembly, line).operand == rom_segment;
        if (operation == Operation::org && is_in_rom && depth == 0)
            origins.push_back({line, directive_on(assembly, line).operand});
    }
    return origins;
}

std::vector<AlignedTable> find_aligned_tables(const assembler::Summary& assembly) {
    using enum Operation;
    const auto& outlines = assembly.outlines;
    // The linker can't tell where lines after a `rorg` run.
    if (std::ranges::count(outlines, rorg, &assembler::Summary::Outline::operation) > 0) return {};
    const auto part_of_page = [&](std::size_t line) {
        const auto unit = expression_of(directive_on(assembly, line).operand).evaluate([](const std::string&) {
            return std::nullopt;
        });
        return unit && *unit > 0 && *unit < 0x100 && 0x100 % *unit == 0 ? static_cast<int>(*unit) : 0;
    };
    std::vector<AlignedTable> tables;
    bool is_in_rom = true;
    int depth = 0;
    for (std::size_t line = 0; line < outlines.size(); ++line) {
        const Operation operation = outlines[line].operation;
        if (operation == seg) is_in_rom = directive_on(assembly, line).operand == rom_segment;
        if (assembler::is_structural(operation) && operation != else_)
            depth += operation == endif || operation == repend ? -1 : 1;
        if (operation == endm) --depth;
        if (operation != align || outlines[line].has_label || depth != 0 || !is_in_rom) continue;
        AlignedTable table{line + 1, line + 1, part_of_page(line)};
        for (std::size_t next = line + 1; next < outlines.size(); ++next) {
            const Operation content = outlines[next].operation;
            if (content == dc || content == hex) {
                table.end_line = next + 1;
            } else if (content != none && content != echo && content != equ) {
                break;
            }
        }
        if (table.alignment > 0 && table.end_line > table.first_line) tables.push_back(table);
    }
    return tables;
}

void AssemblySegments::adapt(assembler::Summary& assembly) {
    if (std::ranges::count(assembly.outlines, Operation::seg, &assembler::Summary::Outline::operation) == 0) return;
    AssemblyText lines = assembly.lines;
    std::map<std::size_t, assembler::Expression> addresses;  // by line, for those outside the ROM
    const std::string back_to_rom = fmt::format("    seg {}", rom_segment);
    assembler::Expression* address = nullptr;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const Operation operation = assembly.outlines[line].operation;
        if (operation == Operation::seg) {
            const Directive directive = directive_on(assembly, line);
            const bool is_named = !directive.operand.empty();
            const bool is_rom =
                !directive.word.ends_with(".u") && !(is_named && uninitialised_.contains(directive.operand));
            address = is_rom ? nullptr : &uninitialised_[directive.operand];
            // The nameless segment has been used already, and holds bytes.
            if (is_rom || !is_named) lines[line].text = is_rom ? back_to_rom : "    seg.u wg_names";
        } else if (address != nullptr) {
            assembler::Expression next = address_after(assembly, line, *address);
            addresses[line] = operation == Operation::org ? next : *address;
            *address = std::move(next);
        }
    }
    if (address != nullptr) lines.push_back({back_to_rom, lines.back().span});
    assembly = assembler::summarise(lines);
    for (assembler::Definition& definition : assembly.definitions) {
        const auto found = addresses.find(definition.line);
        if (found == addresses.end() || definition.kind != assembler::Definition::Kind::label) continue;
        definition.kind = assembler::Definition::Kind::equate;
        definition.value = found->second;
    }
}

}  // namespace woodgrain::compiler
