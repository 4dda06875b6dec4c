#include "compiler/assembler/summary.h"

#include <algorithm>

#include "compiler/assembler/summariser.h"

namespace woodgrain::assembler {
namespace {

template <typename Item>
std::span<const Item> items_on(const std::vector<Item>& items, std::size_t line) {
    return {std::ranges::lower_bound(items, line, {}, &Item::line),
            std::ranges::upper_bound(items, line, {}, &Item::line)};
}

}  // namespace

std::optional<std::int64_t> Expression::evaluate(const Lookup& value_of) const {
    std::vector<Value> stack;
    for (const Term& term : terms) {
        if (!term.op) {
            const auto number = term.symbol.empty() ? std::optional(term.number) : value_of(term.symbol);
            if (!number) return std::nullopt;
            stack.push_back({*number});
            continue;
        }
        const Value right = stack.back();
        if (!is_unary(*term.op)) stack.pop_back();
        stack.back() = is_unary(*term.op) ? apply(*term.op, right) : apply(*term.op, stack.back(), right);
    }
    return stack.empty() ? std::nullopt : std::optional(stack.front().number);
}

std::span<const Definition> Summary::definitions_on(std::size_t line) const { return items_on(definitions, line); }

std::span<const Reference> Summary::references_on(std::size_t line) const { return items_on(references, line); }

Summary summarise(std::span<const TextLine> lines) {
    Summariser summariser;
    for (const TextLine& line : lines) summariser.add(line);
    return summariser.finish();
}

}  // namespace woodgrain::assembler
