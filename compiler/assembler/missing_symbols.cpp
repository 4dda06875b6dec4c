#include "compiler/assembler/missing_symbols.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "support/text.h"

namespace woodgrain::assembler {

void MissingSymbols::start_pass() {
    first_uses_.clear();
    first_needs_.clear();
}

void MissingSymbols::note_use(SymbolId id, const Place& place) {
    if (!std::exchange(symbols_[id].was_missed, true)) first_uses_.push_back({id, place});
}

void MissingSymbols::note_need(SymbolId id, const Place& place) {
    if (!std::exchange(symbols_[id].was_needed, true)) first_needs_.push_back({id, place});
}

// A chain of definitions ends at a name that has none, at a missing `org`, or in a circle.
std::vector<MissingSymbols::Mention> MissingSymbols::find_roots() const {
    std::unordered_map<SymbolId, Place> first_use;
    for (const Mention& use : first_uses_) first_use.emplace(use.symbol, use.place);
    std::unordered_map<SymbolId, const Mention*> reached_from;
    std::vector<Mention> roots;
    for (const Mention& need : first_needs_) {
        SymbolId id = need.symbol;
        while (reached_from.emplace(id, &need).second && !symbols_[id].value.is_known())
            id = symbols_[id].value.missing;
        if (reached_from[id] != &need) continue;
        const auto use = first_use.find(id);
        roots.push_back({id, use != first_use.end() ? use->second : need.place});
    }
    return roots;
}

void MissingSymbols::report(ProblemLog& log) const {
    const std::vector<Mention> roots = find_roots();
    const auto is_consequence = [this](const Mention& root) {
        return symbols_[root.symbol].was_hidden || symbols_[root.symbol].value.is_known();
    };
    std::unordered_set<TextId> named;  // a local name is undefined anew in each call of its macro
    for (const Mention& root : roots) {
        if (!is_consequence(root) && named.insert(symbols_[root.symbol].name).second) report_root(root, log);
    }
    if (!roots.empty() && !log.has(FaultKind::certain) && !log.has(FaultKind::unknown_name)) report_root(roots[0], log);
}

void MissingSymbols::report_root(const Mention& root, ProblemLog& log) const {
    const SymbolEntry& entry = symbols_[root.symbol];
    const std::string_view name = symbols_.name_of(root.symbol);
    if (root.symbol == SymbolId::origin) {
        log.add(FaultKind::unknown_name, root.place, "this needs an address, but its segment has had no `org`",
                "put a line such as `org $F000` first");
    } else if (entry.kind == SymbolKind::undefined) {
        log.add_lazily(FaultKind::unknown_name, root.place, fmt::format("`{}` is not defined", name),
                       [this, root] { return find_hint(root); });
    } else if (entry.value.is_known()) {
        log.add(FaultKind::unknown_name, root.place, fmt::format("`{}` has no value yet at this line", name),
                "move its definition above this line");
    } else {
        log.add(FaultKind::unknown_name, root.place, fmt::format("`{}` is defined in terms of itself", name));
    }
}

std::string MissingSymbols::find_hint(const Mention& root) const {
    const SymbolEntry& wanted = symbols_[root.symbol];
    const std::string_view name = symbols_.name_of(root.symbol);
    const Statement& use = *root.place.statement;
    if (use.operation == Operation::instruction) {
        const bool is_whole_operand = use.text(use.operand) == name;
        if (is_whole_operand && equals_ignoring_case(name, "a") && find_opcode(use.mnemonic, isa::Mode::implied)) {
            return fmt::format("for the accumulator, write `{}` alone", use.text(use.name));
        }
        if (!is_whole_operand && (equals_ignoring_case(name, "x") || equals_ignoring_case(name, "y"))) {
            return "an index follows its comma with no space";
        }
    }
    std::vector<std::string_view> candidates;
    const SymbolEntry* namesake = nullptr;
    for (std::size_t index = 0; index < symbols_.entries().size(); ++index) {
        const auto id = static_cast<SymbolId>(index);
        const SymbolEntry& entry = symbols_[id];
        if (entry.kind == SymbolKind::undefined) continue;
        if (entry.name == wanted.name && namesake == nullptr) namesake = &entry;
        if (!symbols_.is_local(id) || entry.scope == wanted.scope) candidates.push_back(symbols_.name_of(id));
    }
    if (namesake != nullptr) {
        return fmt::format("the one on {} is local to another {}", describe_line(*namesake->definition, use),
                           name.starts_with('.') ? "subroutine or macro call" : "label");
    }
    return did_you_mean(nearest_word(name, candidates));
}

}  // namespace woodgrain::assembler
