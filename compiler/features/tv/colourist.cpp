#include "compiler/features/tv/colourist.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/codegen/context.h"
#include "compiler/sema/analysis.h"
#include "compiler/syntax/walk_names.h"

namespace woodgrain::compiler::tv {
namespace {

// The kernel's colour variables by address, in the rows that an index may run along.
std::vector<std::vector<int>> colour_rows(const Analysis& analysis) {
    std::set<SymbolId> named;
    for (const Reference& reference : analysis.references) named.insert(reference.symbol);
    std::vector<std::vector<int>> rows;
    const auto add = [&](const std::vector<std::string>& names, bool must_be_named) {
        std::vector<int> row;
        for (const std::string& name : names) {
            const Symbol* symbol = analysis.symbols.find(name);
            if (symbol == nullptr || symbol->kind != SymbolKind::variable || symbol->is_var) continue;
            const int address = symbol->operand.value.value_or(0);
            const bool is_kernels = symbol->source.file == nullptr || name == "statusbarcolor";
            if (is_kernels && MemoryModel::is_ram(address) && (!must_be_named || named.contains(symbol->id)))
                row.push_back(address);
        }
        if (!row.empty() && std::ranges::count(rows, row) == 0) rows.push_back(std::move(row));
    };
    add({"scorecolor"}, false);
    add({"_COLUP1", "COLUP2", "COLUP3", "COLUP4", "COLUP5"}, false);
    add({"COLUM0", "COLUM1"}, false);
    // Under other names these are spare bytes.
    for (const char* name : {"lifecolor", "pfscorecolor", "statusbarcolor"}) add({name}, true);
    return rows;
}

}  // namespace

void Colourist::allocate(Analysis& analysis) {
    is_converting_ = analysis.target.converts_colours();
    if (!is_converting_) return;
    for (const char* name : {"COLUP0", "COLUP1", "COLUPF", "COLUBK"})
        analysis.converted_places.insert(analysis.address_of(name));

    std::map<int, const Expr*> reads;
    std::set<int> indexed;
    for_each_name(analysis.syntax, [&](const NameUse& use) {
        if (use.name.symbol == SymbolId::none || analysis.symbols[use.name.symbol].kind != SymbolKind::variable) return;
        const int address = analysis.symbols[use.name.symbol].operand.value.value_or(0);
        if (use.role == ExprRole::read || use.role == ExprRole::stepped) reads.emplace(address, &use.name);
        if (use.is_indexed) indexed.insert(address);
    });
    for (const std::vector<int>& row : colour_rows(analysis)) {
        analysis.converted_places.insert(row.begin(), row.end());
        const bool is_array = std::ranges::any_of(row, [&](int address) { return indexed.contains(address); });
        for (const int address : row) {
            if (!reads.contains(address)) continue;
            give_own_bytes(analysis, is_array ? row : std::vector{address}, *reads.at(address));
            if (is_array) break;
        }
    }
}

void Colourist::give_own_bytes(Analysis& analysis, const std::vector<int>& addresses, const Expr& read) {
    MemoryModel& memory = analysis.memory;
    const MemoryModel::Addresses own =
        memory.allocate({.owner = fmt::format("`{}`, which is read in a build for another TV,", read.text),
                         .where = read.span,
                         .count = addresses.size(),
                         .hint = "free a variable, or only assign to it",
                         .is_in_a_row = true,
                         .spares_letters = true});
    for (std::size_t i = 0; i < addresses.size(); ++i) {
        copies_.push_back({Operand::hex(addresses[i]), memory.operand(own[i])});
        for (const Symbol& symbol : analysis.symbols.all()) {
            if (symbol.kind != SymbolKind::variable || symbol.operand.value != addresses[i]) continue;
            memory.set_purpose(own[i], symbol.name + " as written");
            move_name(analysis, analysis.symbols[symbol.id], memory.operand(own[i]));
        }
    }
}

// In the assembly, the kernel's names stay where they were. One of them is a `dim` of the program's.
void Colourist::move_name(Analysis& analysis, Symbol& symbol, const Operand& own) {
    if (symbol.name == "statusbarcolor") {
        status_bar_ = symbol.operand.value;
        std::erase(analysis.declared, symbol.id);
    }
    const bool is_dim = std::ranges::count(analysis.declared, symbol.id) > 0;
    symbol.operand = is_dim ? own.named(std::string(symbol.operand.name())) : own;
    if (is_dim) symbol.definition = own;
}

void Colourist::start_code(Context& context) {
    if (status_bar_) context.out.program().equates.push_back({"statusbarcolor", Operand::hex(*status_bar_)});
}

void Colourist::before_frame(Context& context) {
    for (const Copy& copy : copies_) context.values.assign(Value::load(copy.kernels), Value::load(copy.programs));
}

std::string Colourist::report(const RomSizes& table_sizes) const {
    if (!is_converting_) return {};
    int bytes = 0;
    for (const auto& [name, size] : table_sizes)
        bytes += name.starts_with("wg_pal_colours") || name.starts_with("wg_ntsc_colours") ? size : 0;
    return fmt::format("Colours are converted for another TV: {} bytes of tables, {} of RAM\n\n", bytes,
                       copies_.size());
}

}  // namespace woodgrain::compiler::tv
