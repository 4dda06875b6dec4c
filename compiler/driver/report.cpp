#include "compiler/driver/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "compiler/driver/type_notes.h"
#include "compiler/ir/stack_depth.h"

namespace woodgrain::compiler {
namespace {

struct ReportRow {
    std::string name;
    std::string place;
    std::uint32_t size = 0;
};

std::vector<ReportRow> rows_of(const Result& result, int bank, RomContent content, const std::string& program) {
    std::map<std::string, ReportRow> by_name;
    for (const RomRange& range : result.ranges) {
        if (range.bank != bank || range.content != content) continue;
        const std::string name =
            range.name.empty() ? "reserved" : range.name.substr(range.name.starts_with("wg_") ? 3 : 0);
        const std::string file = range.file == program ? "" : " of " + range.file;
        const std::string place = range.line > 0 ? fmt::format(" (line {}{})", range.line, file) : "";
        ReportRow& row = by_name.try_emplace(range.name, ReportRow{name, place}).first->second;
        row.size += range.size;
    }
    std::vector<ReportRow> rows;
    rows.reserve(by_name.size());
    for (const auto& [name, row] : by_name) rows.push_back(row);
    std::stable_sort(rows.begin(), rows.end(), [](const ReportRow& a, const ReportRow& b) { return a.size > b.size; });
    return rows;
}

std::string report_bank(const Result& result, const BankLayout& bank, const FreeSpace& free,
                        const std::string& program) {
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
        const std::vector<ReportRow> rows = rows_of(result, number_of(bank.bank), content, program);
        std::uint32_t total = 0;
        std::string lines;
        for (const ReportRow& row : rows) {
            total += row.size;
            lines += fmt::format("  {:>5}    {}{}\n", row.size, row.name, row.place);
        }
        if (total > 0) text += fmt::format("  {:>5}  {}\n{}", total, title, lines);
        unaccounted -= static_cast<int>(total);
    }
    if (unaccounted > 0) text += fmt::format("  {:>5}  hotspots and gaps at the ends of pages\n", unaccounted);
    return text + "\n";
}

// By address: the program's own names for a byte.
std::multimap<int, std::string> name_variables(const CheckedProgram& checked) {
    std::multimap<int, std::string> own_names;
    for (const SymbolId id : checked.declared) {
        const Symbol& symbol = checked.symbols[id];
        // The memory model names the bytes of a `var`.
        if (symbol.kind == SymbolKind::constant || symbol.is_var) continue;
        if (symbol.operand.value) own_names.emplace(*symbol.operand.value, symbol.name);
        if (symbol.kind == SymbolKind::fixed_8_8 && symbol.fraction.value)
            own_names.emplace(*symbol.fraction.value, symbol.name + " (fraction)");
    }
    return own_names;
}

// A line for each run of bytes that have one purpose.
std::string report_cartridge_ram(const MemoryModel& memory) {
    const CartridgeRam& ram = memory.cartridge_ram();
    if (ram.count == 0) return "";
    const auto describe = [&](int address) -> std::string {
        if (!memory[address].purpose.empty()) return memory[address].purpose;
        return memory.is_free(address) ? "free" : memory.is_used(address) ? "the program's" : "an index may reach it";
    };
    std::string text = "Cartridge RAM:\n";
    for (int first = ram.first, last = first; first < ram.first + ram.count; first = ++last) {
        while (last + 1 < ram.first + ram.count && describe(last + 1) == describe(first)) ++last;
        text += fmt::format("  {:>5}  from {}  {}\n", last - first + 1, memory.name_of(first), describe(first));
    }
    return text;
}

// The letters, then the spare bytes, then any other byte that the program has given a name of its own.
std::string report_variables(const CheckedProgram& checked, const MemoryModel& memory) {
    using Role = MemoryModel::Role;
    const std::multimap<int, std::string> own_names = name_variables(checked);
    std::string used;
    std::string free;
    Span index;
    for (const Role role : {Role::letter, Role::spare, Role::kernel}) {
        for (int address = MemoryModel::first_address; address <= MemoryModel::last_address; ++address) {
            const MemoryModel::Byte& byte = memory[address];
            if (byte.role != role || (role == Role::kernel && !own_names.contains(address) && byte.owner.empty() &&
                                      (byte.name.empty() || !byte.is_used)))
                continue;
            if (!byte.is_used) {
                free += fmt::format(" {}{}", byte.name, memory.is_free(address) ? "" : "?");
                if (index.file == nullptr && !memory.is_free(address))
                    index = memory.index_reaching(address).value_or(Span{});
                continue;
            }
            used += fmt::format("  {}{}", memory.name_of(address), byte.starts_array ? "[]" : "");
            for (auto [name, end] = own_names.equal_range(address); name != end; ++name) used += "  " + name->second;
            used += byte.purpose.empty() ? "\n" : "  " + byte.purpose + "\n";
        }
    }
    const std::string caution =
        index.file != nullptr ? fmt::format("  (? may be reached by an index, as on line {})", index.line()) : "";
    return fmt::format("Variables used:\n{}Variables free:{}{}\n{}\n", used, free.empty() ? " none" : free, caution,
                       report_cartridge_ram(memory));
}

// An array is one line, at its first element.
std::string report_vars(const std::vector<Variable>& variables) {
    std::map<std::string, std::pair<const Variable*, int>> by_name;
    for (const Variable& variable : variables) {
        if (!variable.is_typed) continue;
        auto& [first, length] = by_name[variable.name.substr(0, variable.name.find('['))];
        if (variable.name.ends_with(']')) ++length;
        if (first == nullptr || variable.name.ends_with("[0]")) first = &variable;
    }
    std::string text;
    for (const auto& [name, entry] : by_name) {
        const auto& [first, length] = entry;
        text += fmt::format("  {:>5}{}  {}{} as {}\n", fmt::format("${:02X}", first->address),
                            first->format == NumberFormat::bit ? fmt::format("{{{}}}", first->bit) : "   ", name,
                            length > 0 ? fmt::format("[{}]", length) : "", type_name(first->format));
    }
    return text.empty() ? text : "Declared with `var`:\n" + text + "\n";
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

std::string write_report(const Result& result, const Analysis& analysis, const DeepestStack& stack) {
    std::string text;
    for (std::size_t i = 0; i < result.free_space.size(); ++i)
        text += report_bank(result, analysis.target.cartridge.banks[i], result.free_space[i], analysis.source.name());
    text += report_vars(result.variables) + report_variables(analysis, analysis.memory) + report_stack(stack);
    RomSizes table_sizes;
    for (const RomRange& range : result.ranges) {
        if (range.content == RomContent::data || range.content == RomContent::kernel)
            table_sizes[range.name] += static_cast<int>(range.size);
    }
    for (const auto& feature : analysis.language.features) text += feature->report(table_sizes);
    return text;
}

}  // namespace woodgrain::compiler
