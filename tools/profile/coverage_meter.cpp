#include "tools/profile/coverage_meter.h"

#include <algorithm>
#include <map>
#include <string_view>

namespace woodgrain::tools {
namespace {

std::vector<std::uint32_t> owners_of_statements(const CodeMap& map) {
    const auto place_of = [&](std::uint32_t statement) {
        const CodeMap::Line& line = map.lines[map.statements[statement].line];
        return std::pair<std::string_view, int>(line.file, line.number);
    };
    std::map<std::pair<std::string_view, int>, std::uint32_t> basic;
    std::vector<std::uint32_t> owners(map.statements.size());
    for (std::uint32_t statement = 0; statement < owners.size(); ++statement) {
        owners[statement] = statement;
        if (!map.statements[statement].is_assembly) basic[place_of(statement)] = statement;
    }
    for (std::uint32_t& owner : owners) {
        const auto below = basic.upper_bound(place_of(owner));
        if (!map.statements[owner].is_assembly || below == basic.begin()) continue;
        if (const auto& [place, above] = *std::prev(below); place.first == place_of(owner).first) owner = above;
    }
    return owners;
}

bool is_counted(const CodeMap& map, const CodeMap::Statement& statement) {
    // The compiler's own routines are put down to the declarations that call for them.
    const CodeMap::Line& line = map.lines[statement.line];
    return !statement.is_assembly && !statement.is_divider && !map.is_sound_player(line) &&
           !map.labels[line.label].starts_with("wg_");
}

}  // namespace

CoverageMeter::CoverageMeter(const CodeMap& map)
    : map_(map),
      statements_(map),
      owners_(owners_of_statements(map)),
      has_own_code_(map.statements.size()),
      counts_(map.statements.size()) {
    for (const CodeMap::Origins& origins : map.origins) {
        if (!origins.is_shared) has_own_code_[owners_[origins.statements.front()]] = true;
    }
    if (!map.statements.empty()) last_ = 0;  // where the program starts
}

void CoverageMeter::executed(const emu::ExecutedInstruction& instruction) {
    const std::uint8_t before = std::exchange(stack_pointer_, instruction.stack_pointer);
    const auto origins = map_.origins_of(instruction.bank, instruction.address);
    if (!origins) return;
    const std::uint32_t statement = owners_[statements_.follow(*origins, before)];
    const std::size_t place = CodePlace(instruction.bank, instruction.address).index();
    Count& count = counts_[statement];
    if (count.runs == 0) count.place = place;
    if (count.place == place) ++count.runs;
    if (last_ && *last_ != statement) steps_.insert({*last_, statement});
    last_ = statement;
}

// The shortest way that could have gone unseen. A statement with code of its own may be skipped too, as a `goto` is by
// a jump straight to its target, but one that chooses where to go may not. If there is no way, control left by a
// `return`, which leads nowhere in the graph.
std::vector<std::uint32_t> CoverageMeter::passed_between(std::uint32_t from, std::uint32_t to) const {
    constexpr std::size_t most_searched = 64;
    std::map<std::uint32_t, std::uint32_t> came_from{{from, from}};
    const auto way_to = [&](std::uint32_t last) {
        std::vector<std::uint32_t> passed;
        for (; last != from; last = came_from[last]) passed.push_back(last);
        return passed;
    };
    std::optional<std::uint32_t> nearest_return;
    std::vector<std::uint32_t> queue{from};
    for (std::size_t i = 0; i < queue.size() && i < most_searched; ++i) {
        if (!nearest_return && map_.statements[queue[i]].next.empty()) nearest_return = queue[i];
        for (const std::uint32_t next : map_.statements[queue[i]].next) {
            if (next == to) return way_to(queue[i]);
            const bool may_go_unseen = !has_own_code_[next] || map_.statements[next].next.size() == 1;
            if (may_go_unseen && came_from.emplace(next, queue[i]).second) queue.push_back(next);
        }
    }
    std::vector<std::uint32_t> passed = way_to(nearest_return.value_or(from));
    if (std::ranges::any_of(passed, [&](std::uint32_t statement) { return has_own_code_[statement]; })) passed.clear();
    return passed;
}

std::vector<std::uint64_t> CoverageMeter::runs_of_statements() const {
    std::vector<std::uint64_t> runs(counts_.size());
    std::vector<std::vector<std::uint32_t>> previous(counts_.size());
    std::vector<std::uint32_t> to_follow;
    for (std::uint32_t statement = 0; statement < runs.size(); ++statement) {
        runs[statement] = counts_[statement].runs;
        if (runs[statement] > 0) to_follow.push_back(statement);
        for (const std::uint32_t next : map_.statements[statement].next) previous[next].push_back(statement);
    }
    const auto infer = [&](std::uint32_t statement) {
        if (runs[statement] > 0) return;
        runs[statement] = 1;
        to_follow.push_back(statement);
    };
    for (const auto& [from, to] : steps_) {
        infer(from);
        std::ranges::for_each(passed_between(from, to), infer);
    }
    while (!to_follow.empty()) {
        const std::uint32_t statement = to_follow.back();
        to_follow.pop_back();
        const std::vector<std::uint32_t>& next = map_.statements[statement].next;
        if (next.size() == 1 && !has_own_code_[next[0]] && statement != last_) infer(next[0]);
        // The first statement has another way in, and so has whatever assembly jumps to: hence only what has no code.
        if (previous[statement].size() == 1 && !has_own_code_[previous[statement][0]] &&
            previous[statement][0] < statement) {
            infer(previous[statement][0]);
        }
    }
    return runs;
}

Coverage CoverageMeter::coverage() const {
    const std::vector<std::uint64_t> runs = runs_of_statements();
    Coverage coverage;
    for (std::size_t statement = 0; statement < runs.size(); ++statement) {
        const CodeMap::Line& line = map_.lines[map_.statements[statement].line];
        if (!is_counted(map_, map_.statements[statement])) continue;
        Coverage::Line& counted = coverage.files[line.file][line.number];
        counted = {std::max(counted.runs, runs[statement]), line.text};
    }
    return coverage;
}

}  // namespace woodgrain::tools
