// Sorting the places where a stretch of code could start brings those that are alike together. That is done for each
// way in which they may differ. The best are taken first, and the others weighed again without what those took.
#include <algorithm>
#include <map>
#include <queue>
#include <utility>

#include "compiler/optimise/analysis/cycle_budget.h"
#include "compiler/optimise/outline/routine_plan.h"
#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

enum class Differences { none, numbers, numbers_and_cells };

class Outliner {
public:
    Outliner(Graph& graph, const Analysis& analysis)
        : graph_(graph), budget_(graph, analysis.flow), steps_(list_steps(graph, analysis)), is_taken_(steps_.size()) {}

    void outline() {
        for (const Differences allowed : {Differences::none, Differences::numbers, Differences::numbers_and_cells})
            find_repeats(allowed);
        while (!queue_.empty()) {
            const std::size_t repeat = queue_.top().second;
            queue_.pop();
            RoutinePlan plan = plan_for(repeats_[repeat]);
            if (plan.saved_bytes <= 0) continue;
            const int saved = plan.saved_bytes;
            if (queue_.empty() || saved >= queue_.top().first) take(std::move(plan));
            queue_.emplace(saved, repeat);
        }
        carry_out(graph_, steps_, plans_);
    }

private:
    static constexpr std::uint64_t barrier = 0;
    struct Repeat {
        std::vector<std::size_t> starts;
        std::size_t length = 0;
    };

    // The same for steps that do the same in the same bank, but for what may differ.
    std::uint64_t word_of(const Step& step, Differences allowed) const {
        if (step.kind == Step::Kind::fixed) return barrier;
        std::uint64_t word = 0;
        for (const int field : {static_cast<int>(step.kind), number_of(graph_[step.block].bank),
                                static_cast<int>(step.op.mnemonic), static_cast<int>(step.op.mode)})
            word = word << 8 | static_cast<std::uint64_t>(field);
        const bool may_differ = (step.kind == Step::Kind::number && allowed != Differences::none) ||
                                (step.kind == Step::Kind::cell && allowed == Differences::numbers_and_cells);
        return word << 32 | (may_differ ? 0 : static_cast<std::uint32_t>(step.op.key));
    }

    void find_repeats(Differences allowed) {
        std::vector<std::uint64_t> words;
        std::vector<std::size_t> starts;
        for (const Step& step : steps_) {
            if (step.kind != Step::Kind::fixed && !step.is_exit() && budget_.can_spend(step.block, call_cycles))
                starts.push_back(words.size());
            words.push_back(word_of(step, allowed));
        }
        const auto common_length = [&](std::size_t a, std::size_t b) {
            std::size_t length = 0;
            while (length < longest_stretch && words[a + length] != barrier && words[a + length] == words[b + length])
                ++length;
            return length;
        };
        std::ranges::stable_sort(starts, [&](std::size_t a, std::size_t b) {
            const std::size_t length = common_length(a, b);
            return length < longest_stretch && words[a + length] < words[b + length];
        });
        std::vector<std::size_t> run_starts;  // of the runs that are open, by length less one
        for (std::size_t i = 1; i <= starts.size(); ++i) {
            const std::size_t common = i < starts.size() ? common_length(starts[i - 1], starts[i]) : 0;
            for (; run_starts.size() > common; run_starts.pop_back())
                offer(std::span(starts).subspan(run_starts.back(), i - run_starts.back()), run_starts.size());
            run_starts.resize(common, i - 1);
        }
    }

    void offer(std::span<const std::size_t> starts, std::size_t length) {
        if (length < 2) return;
        Repeat repeat{.length = length};
        for (const std::size_t start : starts) {
            if (is_closed(steps_, start, length)) repeat.starts.push_back(start);
        }
        std::ranges::sort(repeat.starts);
        const RoutinePlan plan = plan_for(repeat);
        if (plan.saved_bytes <= 0) return;
        queue_.emplace(plan.saved_bytes, repeats_.size());
        repeats_.push_back(std::move(repeat));
    }

    // Those that are still free, don't overlap each other, and can pay these cycles.
    std::vector<std::size_t> usable(std::span<const std::size_t> starts, std::size_t length, int cycles) const {
        std::vector<std::size_t> found;
        std::map<BlockId, int> calls_in_block;
        for (const std::size_t start : starts) {
            if (!found.empty() && start < found.back() + length) continue;
            if (std::ranges::count(std::span(is_taken_).subspan(start, length), Taken::yes) > 0) continue;
            const BlockId block = steps_[start].block;
            if (budget_.can_spend(block, cycles * ++calls_in_block[block])) found.push_back(start);
        }
        return found;
    }

    RoutinePlan plan_for(const Repeat& repeat) const {
        RoutinePlan plan = plan_routine(steps_, usable(repeat.starts, repeat.length, call_cycles), repeat.length);
        while (plan.added_cycles > call_cycles) {
            const std::vector<std::size_t> payers = usable(plan.starts, plan.length, plan.added_cycles);
            if (payers.size() == plan.starts.size()) break;
            plan = plan_routine(steps_, payers, repeat.length);
        }
        return plan;
    }

    void take(RoutinePlan plan) {
        for (const std::size_t start : plan.starts) {
            std::ranges::fill(std::span(is_taken_).subspan(start, plan.length), Taken::yes);
            budget_.spend(steps_[start].block, plan.added_cycles);
        }
        plans_.push_back(std::move(plan));
    }

    enum class Taken : bool { no, yes };

    Graph& graph_;
    CycleBudget budget_;
    std::vector<Step> steps_;
    std::vector<Taken> is_taken_;
    std::vector<Repeat> repeats_;
    std::priority_queue<std::pair<int, std::size_t>> queue_;  // repeats, by the bytes that they saved when last weighed
    std::vector<RoutinePlan> plans_;
};

}  // namespace

void outline_repeats(Graph& graph, const Analysis& analysis) {
    graph.measure_stack();
    Outliner(graph, analysis).outline();
}

}  // namespace woodgrain::compiler::opt
