// Symbols keep their values from one pass to the next, which is how a forward reference is resolved.
//
// A name that starts with `.` belongs to the current `subroutine` or macro call, and one that ends with `$` to the last
// ordinary label. Scopes are numbered in the order in which a pass opens them.
#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/assembler/assembler.h"
#include "compiler/assembler/statement.h"
#include "compiler/assembler/value.h"

namespace woodgrain::assembler {

enum class SymbolKind : std::uint8_t { undefined, label, constant, variable, formula };

struct SymbolEntry {
    Value value;  // while undefined, it is missing itself
    Value value_before_pass;
    const Statement* definition = nullptr;
    TextId name = TextId::none;
    std::uint32_t scope = 0;
    std::uint32_t order = 0;
    SymbolKind kind = SymbolKind::undefined;
    bool is_referenced = false;
    // In the current pass:
    bool was_read = false;
    bool was_defined = false;
    bool was_missed = false;  // read, and not by `ifconst`, while it had no value
    bool was_needed = false;  // something could not be assembled without it
    bool was_hidden = false;  // an error kept its definition from being assembled
};

class SymbolTable {
public:
    struct Scopes {
        std::uint32_t dotted = 0;
        std::uint32_t dollar = 0;
    };

    explicit SymbolTable(const Interner& names);

    void reserve(std::size_t symbols) { entries_.reserve(symbols); }
    void start_pass();
    // Whether another pass would start from different values than this one did.
    bool has_changed() const;

    Scopes scopes() const { return current_; }
    void return_to(Scopes scopes) { current_ = scopes; }
    void open_dotted_scope() { current_.dotted = ++last_.dotted; }
    void open_dollar_scope() { current_.dollar = ++last_.dollar; }

    // The symbol that a name means here; a new one is undefined.
    SymbolId find(TextId name) {
        if (index_of(name) < recent_.size()) {
            const Recent& recent = recent_[index_of(name)];
            if (recent.symbol != SymbolId::none && recent.scope == scope_of(recent.locality)) return recent.symbol;
        }
        return find_in_other_scope(name);
    }
    SymbolEntry& operator[](SymbolId id) { return entries_[static_cast<std::size_t>(id)]; }
    const SymbolEntry& operator[](SymbolId id) const { return entries_[static_cast<std::size_t>(id)]; }
    const std::vector<SymbolEntry>& entries() const { return entries_; }

    void define(SymbolId id, SymbolKind kind, Value value, const Statement& definition);

    std::string_view name_of(SymbolId id) const { return names_.text((*this)[id].name); }
    bool is_local(SymbolId id) const { return recent_[index_of((*this)[id].name)].locality != Locality::global; }

    // Those that have values, sorted by name.
    std::vector<Symbol> defined_symbols() const;

private:
    enum class Locality : std::uint8_t { global, dotted, dollar };

    // Most names are used in one scope only, and never reach the hash table.
    struct Recent {
        SymbolId symbol = SymbolId::none;
        std::uint32_t scope = 0;
        Locality locality = Locality::global;
    };

    std::uint32_t scope_of(Locality locality) const {
        return locality == Locality::global ? 0 : locality == Locality::dotted ? current_.dotted : current_.dollar;
    }
    SymbolId find_in_other_scope(TextId name);
    SymbolId add(TextId name, std::uint32_t scope);
    std::string full_name(const SymbolEntry& entry) const;

    const Interner& names_;
    std::vector<SymbolEntry> entries_;
    std::vector<Recent> recent_;  // by name
    std::unordered_map<std::uint64_t, SymbolId> by_name_and_scope_;
    Scopes current_;
    Scopes last_;
    std::uint32_t definition_count_ = 0;
};

}  // namespace woodgrain::assembler
