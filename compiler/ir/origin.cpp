#include "compiler/ir/origin.h"

#include <set>

namespace woodgrain::compiler::ir {

Origin MergedOrigins::merge(const Origin& first, const Origin& second) {
    if (first == second) return first;
    merges_.push_back(first.file != nullptr ? std::pair(first, second) : std::pair(second, first));
    Origin merged = merges_.back().first;
    merged.merge = static_cast<std::uint32_t>(merges_.size());
    return merged;
}

std::vector<Span> MergedOrigins::list(const Origin& origin) const {
    std::vector<Span> spans;
    std::set<std::pair<const SourceFile*, std::uint32_t>> listed;
    std::set<std::uint32_t> opened;
    for (std::vector<Origin> pending{origin}; !pending.empty();) {
        const Origin next = pending.back();
        pending.pop_back();
        if (next.merge == 0) {
            if (listed.emplace(next.file, next.offset).second) spans.push_back(next);
        } else if (opened.insert(next.merge).second) {
            const auto& [first, second] = merges_[next.merge - 1];
            pending.insert(pending.end(), {second, first});
        }
    }
    return spans;
}

}  // namespace woodgrain::compiler::ir
