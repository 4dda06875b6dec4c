// Sorting the places where a sequence could start brings equal sequences together. The best are taken first.
#include <algorithm>
#include <map>
#include <utility>

#include "compiler/optimise/analysis/cycle_budget.h"
#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {
namespace {

constexpr int call_cycles = 12;
constexpr int call_bytes = 3;
constexpr std::size_t longest_sequence = 24;

int bytes_saved(int size, std::size_t uses) { return (size - call_bytes) * static_cast<int>(uses) - size - 1; }

// WSYNC, RSYNC, the position resets and HMOVE act at the cycle of the write.
bool keeps_time(const Op& op) {
    const bool is_strobe = op.key == 0x02 || op.key == 0x03 || (op.key >= 0x10 && op.key <= 0x14) || op.key == 0x2A;
    return op.place == Place::hardware && is_strobe && op.behaviour().stores;
}

class Outliner {
public:
    explicit Outliner(Graph& graph) : graph_(graph), flow_(graph), budget_(graph, flow_) {}

    void outline() {
        list_ops();
        std::vector<Candidate> candidates = find_candidates();
        std::stable_sort(candidates.begin(), candidates.end(),
                         [](const Candidate& a, const Candidate& b) { return a.saved > b.saved; });
        for (const Candidate& candidate : candidates) take(candidate);
        put_in_calls();
    }

private:
    static constexpr std::uint64_t barrier = 0;
    struct Entry {
        std::uint64_t word = barrier;  // the same for ops that do the same in the same bank
        BlockId block{};
        std::size_t position = 0;
        bool is_taken = false;
    };
    // The starts from `first` up to `end` have `length` ops in common.
    struct Candidate {
        std::size_t first, end, length;
        int saved;
    };

    void list_ops() {
        for (const BlockId id : graph_.order()) {
            const Code& code = graph_.code(id);
            if (code.stack_depth + 2 > graph_.stack_limit() || !budget_.can_spend(id, call_cycles) ||
                graph_.is_rigid(graph_[id].bank))
                continue;
            if (std::any_of(code.ops.begin(), code.ops.end(), keeps_time)) continue;
            for (std::size_t i = 0; i < code.ops.size(); ++i) {
                const Op& op = code.ops[i];
                std::uint64_t word = 0;
                for (const int field :
                     {number_of(graph_[id].bank), static_cast<int>(op.mnemonic), static_cast<int>(op.mode)})
                    word = word << 8 | static_cast<std::uint64_t>(field);
                const bool can_move = op.kind == Op::Kind::machine &&
                                      (!op.behaviour().is_pinned || op.is(Mnemonic::sed) || op.is(Mnemonic::cld));
                if (can_move) starts_.push_back(entries_.size());
                entries_.push_back({can_move ? word << 32 | static_cast<std::uint32_t>(op.key) : barrier, id, i});
            }
            entries_.emplace_back();
        }
    }

    std::size_t common_length(std::size_t a, std::size_t b) const {
        std::size_t length = 0;
        while (length < longest_sequence && entries_[a + length].word != barrier &&
               entries_[a + length].word == entries_[b + length].word)
            ++length;
        return length;
    }

    std::span<const Op> sequence(std::size_t start, std::size_t length) const {
        return std::span(graph_.ops(entries_[start].block)).subspan(entries_[start].position, length);
    }

    std::vector<Candidate> find_candidates() {
        std::stable_sort(starts_.begin(), starts_.end(), [&](std::size_t a, std::size_t b) {
            const std::size_t length = common_length(a, b);
            return length < longest_sequence && entries_[a + length].word < entries_[b + length].word;
        });
        std::vector<Candidate> candidates;
        std::vector<std::size_t> run_starts;  // of the runs that are open, by length less one
        for (std::size_t i = 1; i <= starts_.size(); ++i) {
            const std::size_t common = i < starts_.size() ? common_length(starts_[i - 1], starts_[i]) : 0;
            for (; run_starts.size() > common; run_starts.pop_back()) {
                const int saved =
                    bytes_saved(size_of(sequence(starts_[i - 1], run_starts.size())), i - run_starts.back());
                if (saved > 0) candidates.push_back({run_starts.back(), i, run_starts.size(), saved});
            }
            run_starts.resize(common, i - 1);
        }
        return candidates;
    }

    std::span<Entry> entries_at(std::size_t start, std::size_t length) {
        return std::span(entries_).subspan(start, length);
    }

    // Claims the occurrences that are still free and can be paid for, and gives them back if they are too few.
    void take(const Candidate& candidate) {
        const auto mark = [&](std::size_t start, bool is_taken) {
            for (Entry& entry : entries_at(start, candidate.length)) entry.is_taken = is_taken;
        };
        std::vector<std::size_t> uses;
        std::map<BlockId, int> uses_in_block;
        for (std::size_t i = candidate.first; i < candidate.end; ++i) {
            const auto entries = entries_at(starts_[i], candidate.length);
            if (std::any_of(entries.begin(), entries.end(), [](const Entry& entry) { return entry.is_taken; }))
                continue;
            if (!budget_.can_spend(entries.front().block, call_cycles * ++uses_in_block[entries.front().block]))
                continue;
            mark(starts_[i], true);
            uses.push_back(starts_[i]);
        }
        if (bytes_saved(size_of(sequence(starts_[candidate.first], candidate.length)), uses.size()) <= 0) {
            for (const std::size_t start : uses) mark(start, false);
            return;
        }
        const std::span<const Op> ops = sequence(uses.front(), candidate.length);
        const BlockId routine = add_routine(entries_[uses.front()].block, {ops.begin(), ops.end()});
        for (const std::size_t start : uses) {
            budget_.spend(entries_[start].block, call_cycles);
            calls_.emplace_back(start, routine);
        }
    }

    BlockId add_routine(BlockId user, std::vector<Op> ops) {
        const BlockId routine = graph_.add_last(graph_[user].bank);
        for (Op& op : ops) op.index = {};
        graph_[routine].exit = {.kind = ExitKind::leave, .written_as = ir::ReturnTo::this_bank};
        graph_.ops(routine) = std::move(ops);
        return routine;
    }

    // Closes up each block in one sweep.
    void put_in_calls() {
        std::sort(calls_.begin(), calls_.end());
        for (auto call = calls_.begin(); call != calls_.end();) {
            const BlockId id = entries_[call->first].block;
            const std::vector<Op> old = std::exchange(graph_.ops(id), {});
            auto rest = old.begin();
            std::vector<Op>& ops = graph_.ops(id);
            for (; call != calls_.end() && entries_[call->first].block == id; ++call) {
                const auto first = old.begin() + static_cast<std::ptrdiff_t>(entries_[call->first].position);
                ops.insert(ops.end(), rest, first);
                ops.push_back({.kind = Op::Kind::call,
                               .mnemonic = Mnemonic::jsr,
                               .key = static_cast<std::int32_t>(call->second),
                               .source = first->source});
                rest = first;
                for (Op& shared : graph_.ops(call->second)) graph_.add_origin(shared.source, (rest++)->source);
                graph_[call->second].exit.source = graph_.ops(call->second).back().source;
            }
            ops.insert(ops.end(), rest, old.end());
        }
    }

    Graph& graph_;
    Flow flow_;
    CycleBudget budget_;
    std::vector<Entry> entries_;
    std::vector<std::size_t> starts_;
    std::vector<std::pair<std::size_t, BlockId>> calls_;
};

}  // namespace

void outline_repeats(Graph& graph) { Outliner(graph).outline(); }

}  // namespace woodgrain::compiler::opt
