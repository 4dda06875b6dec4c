#include "compiler/assembler/symbol_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/assembler/name_order.h"

namespace woodgrain::assembler {

SymbolTable::SymbolTable(const Interner& names) : names_(names), recent_(1) {
    add(TextId::none, 0);  // SymbolId::none
    add(TextId::none, 0);  // SymbolId::origin
}

void SymbolTable::start_pass() {
    current_ = last_ = {};
    for (SymbolEntry& entry : entries_) {
        entry.value_before_pass = entry.value;
        entry.was_read = entry.was_defined = entry.was_missed = entry.was_needed = entry.was_hidden = false;
    }
}

bool SymbolTable::has_changed() const {
    return std::ranges::any_of(entries_, [](const SymbolEntry& entry) {
        return entry.value != entry.value_before_pass && (entry.value.is_known() || entry.value_before_pass.is_known());
    });
}

SymbolId SymbolTable::find_in_other_scope(TextId name) {
    if (index_of(name) >= recent_.size()) recent_.resize(names_.size());
    Recent& recent = recent_[index_of(name)];
    if (recent.symbol == SymbolId::none) {
        const std::string_view text = names_.text(name);
        recent.locality = text.starts_with('.') ? Locality::dotted
                          : text.ends_with('$') ? Locality::dollar
                                                : Locality::global;
        recent.scope = scope_of(recent.locality);
        return recent.symbol = add(name, recent.scope);
    }
    const auto key = [name](std::uint32_t scope) { return std::uint64_t{index_of(name)} << 32 | scope; };
    by_name_and_scope_.try_emplace(key(recent.scope), recent.symbol);
    const std::uint32_t scope = scope_of(recent.locality);
    SymbolId& symbol = by_name_and_scope_[key(scope)];
    if (symbol == SymbolId::none) symbol = add(name, scope);
    recent.scope = scope;
    return recent.symbol = symbol;
}

SymbolId SymbolTable::add(TextId name, std::uint32_t scope) {
    if (entries_.size() > most_symbols)
        throw LimitExceeded(fmt::format("there are more than {} symbols", most_symbols));
    const auto id = static_cast<SymbolId>(entries_.size());
    entries_.push_back({.value = {.missing = id}, .value_before_pass = {.missing = id}, .name = name, .scope = scope});
    return id;
}

void SymbolTable::define(SymbolId id, SymbolKind kind, Value value, const Statement& definition) {
    SymbolEntry& entry = (*this)[id];
    if (entry.order == 0) entry.order = ++definition_count_;
    entry.kind = kind;
    entry.value = value;
    entry.definition = &definition;
    entry.was_defined = true;
}

std::string SymbolTable::full_name(const SymbolEntry& entry) const {
    const Locality locality = recent_[index_of(entry.name)].locality;
    std::string name;
    if (locality != Locality::global) name = std::to_string(entry.scope);
    if (locality == Locality::dollar) name += '$';
    name += names_.text(entry.name);
    return name;
}

std::vector<Symbol> SymbolTable::defined_symbols() const {
    std::vector<const SymbolEntry*> defined;
    std::vector<std::string> names;
    for (const SymbolEntry& entry : entries_) {
        if (entry.kind == SymbolKind::undefined || !entry.value.is_known()) continue;
        defined.push_back(&entry);
        names.push_back(full_name(entry));
    }
    std::vector<Symbol> symbols;
    symbols.reserve(defined.size());
    for (const std::uint32_t index : order_of_names({names.begin(), names.end()})) {
        const SymbolEntry& entry = *defined[index];
        Symbol& symbol = symbols.emplace_back(Symbol{.name = std::move(names[index]),
                                                     .value = entry.value.number,
                                                     .is_referenced = entry.is_referenced,
                                                     .is_formula = entry.kind == SymbolKind::formula,
                                                     .order = entry.order});
        if (entry.value.is_string()) symbol.text = names_.text(entry.value.text);
    }
    return symbols;
}

}  // namespace woodgrain::assembler
