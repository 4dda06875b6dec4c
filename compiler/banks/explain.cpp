#include "compiler/banks/explain.h"

#include <fmt/core.h>

#include <array>
#include <tuple>

namespace woodgrain::compiler::banks {
namespace {

std::string_view how_often(Frequency frequency) {
    constexpr std::array<std::string_view, 3> words{"", " in a loop", " in an inner loop"};
    return words.at(static_cast<std::size_t>(frequency));
}

class Explainer {
public:
    Explainer(const ir::Program& program, const Dependencies& dependencies,
              const std::vector<std::optional<Bank>>& banks)
        : program_(program), dependencies_(dependencies), banks_(banks), parts_by_node_(banks.size()) {
        find_parts();
    }

    std::string write() {
        for (const Dependency& edge : dependencies_.edges) weigh(edge);
        for (const auto& [node, pin] : dependencies_.pins) {
            if (parts_by_node_[node]) parts_[*parts_by_node_[node]].reason = pin.reason;
        }
        std::map<Bank, std::string> by_bank;
        for (const Part& part : parts_) {
            std::string copies;
            for (const Bank bank : part.copies)
                copies += fmt::format("{} {}", copies.empty() ? "; copied to bank" : ",", number_of(bank));
            by_bank[part.bank] +=
                fmt::format("    {}{}: {}{}\n", part.name, part.line > 0 ? fmt::format(" (line {})", part.line) : "",
                            part.reason, copies);
        }
        std::string text = "Banks were chosen for this program, since it has no `bank` line:\n";
        for (const auto& [bank, lines] : by_bank) text += fmt::format("  bank {}\n{}", number_of(bank), lines);
        if (!switches_.empty()) text += "Bank switches in loops:\n";
        for (const auto& [line, what] : switches_) text += fmt::format("  line {}: {}\n", line, what);
        return text + "\n";
    }

private:
    // A table, or what one bank has of the code under a label.
    struct Part {
        std::string name;
        int line = 0;
        Bank bank{1};
        std::string reason = "there was room";
        std::optional<std::tuple<bool, Frequency, bool>> strength;
        std::set<Bank> copies;
    };

    static int line_of(Span span) { return span.file != nullptr ? span.line() : 0; }

    void find_parts() {
        std::string label = "game";
        std::map<Bank, std::size_t> under_label;
        for (const ir::BlockId id : program_.order) {
            const ir::Block& block = program_[id];
            if (!block.names.empty()) {
                const std::string& name = block.names.front();
                label = name.substr(name.starts_with('.') ? 1 : name.starts_with("wg_") ? 3 : 0);
                under_label.clear();
            }
            const std::optional<Bank> bank = banks_[index_of(id)];
            if (!bank) continue;
            const auto [part, is_new] = under_label.try_emplace(*bank, parts_.size());
            const Span start = block.code.empty() ? block.exit.source : block.code.front().source;
            if (is_new) {
                parts_.push_back({.name = under_label.size() == 1 ? label : "more of " + label,
                                  .line = line_of(block.source.file != nullptr ? block.source : start),
                                  .bank = *bank});
            }
            parts_by_node_[index_of(id)] = part->second;
        }
        for (std::size_t i = 0; i < program_.tables.size(); ++i) {
            const ir::Table& table = program_.tables[i];
            const std::size_t node = dependencies_.nodes.of_table(i);
            const std::optional<Bank> bank = banks_[node];
            if (!bank || table.name.starts_with("wg_") || table.bytes.empty()) continue;
            parts_by_node_[node] = parts_.size();
            parts_.push_back({.name = table.name, .line = line_of(table.source), .bank = *bank});
        }
    }

    void weigh(const Dependency& edge) {
        using enum Dependency::Kind;
        const auto from_part = parts_by_node_[edge.from];
        const auto to_part = parts_by_node_[edge.to];
        if (!from_part || !to_part || from_part == to_part) return;
        Part& from = parts_[*from_part];
        Part& to = parts_[*to_part];
        const std::string_view verb = edge.kind == call ? "calls" : edge.kind == read ? "reads" : "leads to";
        if (from.bank != to.bank) {
            if (dependencies_.needs[edge.from].contains(edge.to)) {
                to.copies.insert(from.bank);
            } else if (edge.frequency != Frequency::once && edge.source.file != nullptr) {
                switches_.emplace(edge.source.line(),
                                  fmt::format("{} `{}` in bank {}", verb, to.name, number_of(to.bank)));
            }
            return;
        }
        const auto offer = [&](Part& part, bool is_user, const std::string& reason) {
            const std::tuple strength(edge.lacks_stack, edge.frequency, !is_user);
            if (part.strength >= strength) return;
            part.strength = strength;
            part.reason = reason;
            part.reason += edge.lacks_stack ? ", with no stack left for a bank switch" : how_often(edge.frequency);
        };
        offer(to, false, fmt::format("`{}` {} it", from.name, verb));
        offer(from, true, fmt::format("it {} `{}`", verb, to.name));
    }

    const ir::Program& program_;
    const Dependencies& dependencies_;
    const std::vector<std::optional<Bank>>& banks_;
    std::vector<Part> parts_;
    std::vector<std::optional<std::size_t>> parts_by_node_;
    std::set<std::pair<int, std::string>> switches_;
};

}  // namespace

std::string explain_layout(const ir::Program& program, const Dependencies& dependencies,
                           const std::vector<std::optional<Bank>>& banks) {
    return Explainer(program, dependencies, banks).write();
}

}  // namespace woodgrain::compiler::banks
