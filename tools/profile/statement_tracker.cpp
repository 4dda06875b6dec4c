#include "tools/profile/statement_tracker.h"

#include <algorithm>
#include <limits>

namespace woodgrain::tools {
namespace {

std::size_t sharers_of(const CodeMap::Origins& origins) {
    return std::max<std::size_t>(origins.statements.size(), origins.is_shared ? 2 : 1);
}

}  // namespace

StatementTracker::StatementTracker(const CodeMap& map)
    : map_(map), fewest_sharers_(map.statements.size(), std::numeric_limits<std::size_t>::max()) {
    for (const CodeMap::Origins& origins : map.origins) {
        for (const std::uint32_t statement : origins.statements)
            fewest_sharers_[statement] = std::min(fewest_sharers_[statement], sharers_of(origins));
    }
}

std::uint32_t StatementTracker::follow(std::uint32_t origins, std::uint8_t stack_pointer) {
    // After a return, the program goes on from the statement that made the call.
    const auto previous = last_by_stack_pointer_[std::max(stack_pointer, stack_pointer_)];
    const std::uint32_t statement = after(previous, origins);
    stack_pointer_ = stack_pointer;
    last_by_stack_pointer_[stack_pointer] = statement;
    return statement;
}

std::uint32_t StatementTracker::after(std::optional<std::uint32_t> previous, std::uint32_t origins) {
    if (!map_.origins[origins].is_shared || !previous) return map_.origins[origins].statements.front();
    const auto [entry, is_new] = chosen_.try_emplace({*previous, origins});
    if (is_new) entry->second = choose(*previous, map_.origins[origins]);
    return entry->second;
}

// Searches breadth first. A statement that has code apart from this would have been seen running, so control has not
// passed through it, and is less likely to be in it. If nothing is found, the last statement is at least one that ran.
std::uint32_t StatementTracker::choose(std::uint32_t previous, const CodeMap::Origins& origins) const {
    constexpr std::size_t most_searched = 512;
    const auto is_origin = [&](std::uint32_t statement) {
        return std::ranges::binary_search(origins.statements, statement);
    };
    if (is_origin(previous)) return previous;
    std::optional<std::uint32_t> second_best;
    std::vector<std::uint32_t> queue{previous};
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (const std::uint32_t next : map_.statements[queue[i]].next) {
            if (fewest_sharers_[next] < sharers_of(origins)) {
                if (is_origin(next) && !second_best) second_best = next;
            } else if (is_origin(next)) {
                return next;
            } else if (queue.size() < most_searched && std::ranges::find(queue, next) == queue.end()) {
                queue.push_back(next);
            }
        }
    }
    return second_best.value_or(previous);
}

}  // namespace woodgrain::tools
