#include "compiler/driver/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "compiler/ir/stack_depth.h"

namespace woodgrain::compiler {
namespace {

struct ReportRow {
    std::string name;
    int line = 0;
    std::uint32_t size = 0;
};

std::vector<ReportRow> rows_of(const Result& result, int bank, RomContent content) {
    std::map<std::string, ReportRow> by_name;
    for (const RomRange& range : result.ranges) {
        if (range.bank != bank || range.content != content) continue;
        const std::string name =
            range.name.empty() ? "reserved" : range.name.substr(range.name.starts_with("wg_") ? 3 : 0);
        ReportRow& row = by_name.try_emplace(range.name, ReportRow{name, range.line}).first->second;
        row.size += range.size;
    }
    std::vector<ReportRow> rows;
    rows.reserve(by_name.size());
    for (const auto& [name, row] : by_name) rows.push_back(row);
    std::stable_sort(rows.begin(), rows.end(), [](const ReportRow& a, const ReportRow& b) { return a.size > b.size; });
    return rows;
}

std::string report_bank(const Result& result, const BankLayout& bank, const FreeSpace& free) {
    constexpr std::array<std::pair<RomContent, std::string_view>, 4> kinds{{
        {RomContent::code, "code"},
        {RomContent::data, "tables"},
        {RomContent::picture, "pictures"},
        {RomContent::kernel, "kernel and routines"},
    }};
    std::string text =
        fmt::format("{}: {} bytes, {} free\n", free.bank.empty() ? "ROM" : free.bank, bank.size, free.bytes);
    int unaccounted = bank.size - free.bytes;
    for (const auto& [content, title] : kinds) {
        const std::vector<ReportRow> rows = rows_of(result, number_of(bank.bank), content);
        std::uint32_t total = 0;
        std::string lines;
        for (const ReportRow& row : rows) {
            total += row.size;
            lines += fmt::format("  {:>5}    {}{}\n", row.size, row.name,
                                 row.line > 0 ? fmt::format(" (line {})", row.line) : "");
        }
        if (total > 0) text += fmt::format("  {:>5}  {}\n{}", total, title, lines);
        unaccounted -= static_cast<int>(total);
    }
    if (unaccounted > 0) text += fmt::format("  {:>5}  hotspots and gaps at the ends of pages\n", unaccounted);
    return text + "\n";
}

// By address: the program's own names for a byte, or the actor whose state it holds.
std::multimap<int, std::string> name_variables(const Result& result, const CheckedProgram& checked) {
    std::multimap<int, std::string> own_names;
    for (const std::string& name : checked.declared) {
        const Symbol& symbol = *checked.symbols.find(name);
        if (symbol.kind == SymbolKind::constant) continue;
        if (symbol.operand.value) own_names.emplace(*symbol.operand.value, name);
        if (symbol.kind == SymbolKind::fixed_8_8 && symbol.fraction.value)
            own_names.emplace(*symbol.fraction.value, name + " (fraction)");
    }
    constexpr std::string_view actor_prefix = "wg_actor_";
    for (const NamedValue& symbol : result.symbols) {
        if (!symbol.name.starts_with(actor_prefix)) continue;
        const std::string field = symbol.name.substr(actor_prefix.size());
        const std::size_t split = field.rfind('_');
        own_names.emplace(symbol.value, fmt::format("actor {} ({})", field.substr(0, split), field.substr(split + 1)));
    }
    return own_names;
}

std::string report_variables(const Result& result, const CheckedProgram& checked) {
    const std::multimap<int, std::string> own_names = name_variables(result, checked);
    std::string used;
    std::string free;
    bool follows_array = false;
    for (char letter = 'a'; letter <= 'z'; ++letter) {
        const int address = checked.symbols.get(std::string(1, letter), {}).operand.value.value_or(0) & 0xFF;
        const bool starts_array = checked.indexed_ram[static_cast<std::size_t>(address)];
        if (!starts_array && !checked.named_ram[static_cast<std::size_t>(address)]) {
            free += fmt::format(" {}{}", letter, follows_array ? "?" : "");
            continue;
        }
        follows_array = starts_array;
        used += fmt::format("  {}{}", letter, starts_array ? "[]" : "");
        for (auto [name, end] = own_names.equal_range(address); name != end; ++name) used += "  " + name->second;
        used += "\n";
    }
    const std::string_view caution =
        free.find('?') != std::string::npos ? "  (? follows an array, which may reach it)" : "";
    return fmt::format("Variables used:\n{}Variables free:{}{}\n\n", used, free.empty() ? " none" : free, caution);
}

std::string report_stack(const DeepestStack& stack) {
    std::string text = fmt::format("Stack: {} {} of {} bytes; {} of {} at drawscreen\n",
                                   stack.is_least || stack.is_unbounded ? "at least" : "at most", stack.bytes,
                                   ir::stack_bytes, stack.bytes_at_drawscreen, ir::stack_bytes_at_draw);
    for (const Span call : stack.calls) text += fmt::format("  line {}: {}\n", call.line(), call.text());
    if (stack.is_unbounded)
        text += "  A routine calls itself, or can be left without `return` or `pop`, so nothing bounds the depth.\n";
    return text + "\n";
}

}  // namespace

std::string write_report(const Result& result, const CheckedProgram& checked, const DeepestStack& stack) {
    std::string text;
    for (std::size_t i = 0; i < result.free_space.size(); ++i)
        text += report_bank(result, checked.target.cartridge.banks[i], result.free_space[i]);
    return text + report_variables(result, checked) + report_stack(stack);
}

}  // namespace woodgrain::compiler
