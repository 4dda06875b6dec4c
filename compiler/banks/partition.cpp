#include "compiler/banks/partition.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>
#include <utility>

#include "compiler/banks/disjoint_sets.h"

namespace woodgrain::compiler::banks {
namespace {

struct Level {
    std::vector<Unit> units;
    std::vector<std::map<std::size_t, std::int64_t>> neighbours;
    std::vector<std::size_t> of_finer;  // the cluster of each unit of the level before

    void link(std::size_t from, std::size_t to, std::int64_t weight) {
        if (from == to) return;
        neighbours[from][to] += weight;
        neighbours[to][from] += weight;
    }
};

// What the banks hold.
class Loads {
public:
    Loads(const UnitGraph& graph, std::size_t bank_count)
        : sizes_(&graph.shared_sizes), bytes_(bank_count), users_(bank_count, std::vector<int>(sizes_->size())) {}

    const std::vector<int>& bytes() const { return bytes_; }

    int growth(const Unit& unit, std::size_t bank) const {
        int size = unit.size;
        for (const std::size_t item : unit.shared) size += users_[bank][item] == 0 ? (*sizes_)[item] : 0;
        return size;
    }

    void add(const Unit& unit, std::size_t bank) {
        bytes_[bank] += growth(unit, bank);
        for (const std::size_t item : unit.shared) ++users_[bank][item];
    }

    void remove(const Unit& unit, std::size_t bank) {
        for (const std::size_t item : unit.shared) --users_[bank][item];
        bytes_[bank] -= growth(unit, bank);
    }

private:
    const std::vector<int>* sizes_;
    std::vector<int> bytes_;
    std::vector<std::vector<int>> users_;
};

class Partitioner {
public:
    Partitioner(const UnitGraph& graph, const std::vector<int>& rooms) : graph_(graph), rooms_(rooms) {}

    Partition run() {
        constexpr int smallest_cluster = 32;
        Level& finest = levels_.emplace_back(Level{.units = graph_.units});
        finest.neighbours.resize(finest.units.size());
        for (const Link& link : graph_.links) finest.link(link.from, link.to, link.weight);
        for (int limit = smallest_cluster; limit < 2 * bank_size; limit += limit / 2)
            levels_.push_back(coarsen(levels_.back(), std::min(limit, std::ranges::max(rooms_))));
        while (!pack(levels_.back()) && levels_.size() > 1) levels_.pop_back();
        while (true) {
            refine(levels_.back());
            if (levels_.size() == 1) break;
            std::vector<std::size_t> finer = std::move(levels_.back().of_finer);
            for (std::size_t& cluster : finer) cluster = banks_[cluster];
            banks_ = std::move(finer);
            levels_.pop_back();
        }
        Partition result{.loads = loads_of(levels_.back()).bytes()};
        for (const std::size_t bank : banks_) result.banks.push_back(Bank{static_cast<int>(bank) + 1});
        return result;
    }

private:
    static constexpr std::size_t nowhere = ~std::size_t{0};

    int size_of(const Unit& unit) const {
        int size = unit.size;
        for (const std::size_t item : unit.shared) size += graph_.shared_sizes[item];
        return size;
    }

    // A link counts for more between small clusters, so that the body of an `if` joins its test early.
    Level coarsen(const Level& fine, int limit) const {
        constexpr int least_size = 8;
        std::vector<std::tuple<std::int64_t, std::size_t, std::size_t>> links;
        for (std::size_t from = 0; from < fine.units.size(); ++from) {
            for (const auto& [to, weight] : fine.neighbours[from]) {
                const int smaller = std::min(fine.units[from].size, fine.units[to].size);
                if (from < to) links.emplace_back(-weight * bank_size / (smaller + least_size), from, to);
            }
        }
        std::ranges::sort(links);
        std::vector<Unit> merged = fine.units;
        DisjointSets clusters(merged.size());
        for (const auto& [score, from, to] : links) {
            const std::size_t first = clusters.find(from);
            const std::size_t second = clusters.find(to);
            if (first == second || merged[first].bank || merged[second].bank) continue;
            if (merged[first].size + merged[second].size > limit) continue;
            Unit both = merged[first];
            both.size += merged[second].size;
            both.shared.insert(merged[second].shared.begin(), merged[second].shared.end());
            const bool adds_little =
                size_of(both) <= std::max(size_of(merged[first]), size_of(merged[second])) + limit / 4;
            if (size_of(both) > (adds_little ? std::ranges::max(rooms_) : limit)) continue;
            merged[first] = std::move(both);
            clusters.join(first, second);
        }
        Level coarse{.of_finer = std::vector<std::size_t>(merged.size())};
        for (std::size_t i = 0; i < merged.size(); ++i) {
            if (clusters.find(i) != i) continue;
            coarse.of_finer[i] = coarse.units.size();
            coarse.units.push_back(std::move(merged[i]));
        }
        for (std::size_t i = 0; i < merged.size(); ++i) coarse.of_finer[i] = coarse.of_finer[clusters.find(i)];
        coarse.neighbours.resize(coarse.units.size());
        for (const auto& [score, from, to] : links)
            coarse.link(coarse.of_finer[from], coarse.of_finer[to], fine.neighbours[from].at(to));
        return coarse;
    }

    // Of the banks that it fits, the one that it has most links with, and then the one where it adds least.
    std::optional<std::size_t> best_bank(const Level& level, std::size_t unit, const Loads& loads) const {
        std::vector<std::int64_t> pull(rooms_.size());
        for (const auto& [other, weight] : level.neighbours[unit]) {
            if (banks_[other] != nowhere) pull[banks_[other]] += weight;
        }
        const auto merit = [&](std::size_t bank) {
            return std::tuple(pull[bank], -loads.growth(level.units[unit], bank), bank == banks_[unit]);
        };
        std::optional<std::size_t> best;
        for (std::size_t bank = 0; bank < rooms_.size(); ++bank) {
            const bool fits = loads.bytes()[bank] + loads.growth(level.units[unit], bank) <= rooms_[bank];
            if (fits && (!best || merit(bank) > merit(*best))) best = bank;
        }
        return best;
    }

    // Those that have no choice go first, then the largest. Tells whether all of the latter fit.
    bool pack(const Level& level) {
        std::vector<std::tuple<bool, int, std::size_t>> order;
        order.reserve(level.units.size());
        for (std::size_t i = 0; i < level.units.size(); ++i)
            order.emplace_back(!level.units[i].bank, -size_of(level.units[i]), i);
        std::ranges::sort(order);
        banks_.assign(order.size(), nowhere);
        Loads loads(graph_, rooms_.size());
        bool all_fit = true;
        for (const auto& [is_free, size, i] : order) {
            const Unit& unit = level.units[i];
            const auto bank = unit.bank ? index_of(*unit.bank) : best_bank(level, i, loads);
            all_fit = all_fit && bank;
            loads.add(unit, banks_[i] = bank ? *bank : emptiest(loads));
        }
        return all_fit;
    }

    std::size_t emptiest(const Loads& loads) const {
        std::vector<int> free(rooms_.size());
        std::ranges::transform(rooms_, loads.bytes(), free.begin(), std::minus());
        return static_cast<std::size_t>(std::ranges::max_element(free) - free.begin());
    }

    Loads loads_of(const Level& level) const {
        Loads loads(graph_, rooms_.size());
        for (std::size_t i = 0; i < level.units.size(); ++i) loads.add(level.units[i], banks_[i]);
        return loads;
    }

    void refine(const Level& level) {
        constexpr int sweeps = 3;
        Loads loads = loads_of(level);
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            for (std::size_t i = 0; i < level.units.size(); ++i) {
                const Unit& unit = level.units[i];
                if (unit.bank) continue;
                loads.remove(unit, banks_[i]);
                loads.add(unit, banks_[i] = best_bank(level, i, loads).value_or(banks_[i]));
            }
        }
    }

    const UnitGraph& graph_;
    const std::vector<int>& rooms_;
    std::vector<Level> levels_;
    std::vector<std::size_t> banks_;  // by unit of the last level
};

}  // namespace

Partition partition(const UnitGraph& graph, const std::vector<int>& rooms) { return Partitioner(graph, rooms).run(); }

Partition keep_together(const UnitGraph& graph, Bank bank, std::size_t bank_count) {
    Partition result;
    Loads loads(graph, bank_count);
    for (const Unit& unit : graph.units) loads.add(unit, index_of(result.banks.emplace_back(unit.bank.value_or(bank))));
    result.loads = loads.bytes();
    return result;
}

}  // namespace woodgrain::compiler::banks
