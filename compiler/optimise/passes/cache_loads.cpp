// A load of A can become a copy from X if, on every way to it, the value passed through A a little earlier and X
// was idle since. A load of X itself can then go. Loads that share such sources form a web, and webs claim the
// register in order of their gain.
#include <algorithm>
#include <utility>

#include "compiler/optimise/passes/passes.h"

namespace woodgrain::compiler::opt {

using enum isa::Mnemonic;

namespace {

class LoadCacher {
public:
    LoadCacher(Graph& graph, const Analysis& analysis)
        : graph_(graph), flow_(analysis.flow), first_step_(graph.size()), last_walk_(graph.size(), none) {
        std::vector<Registers> live_after;
        for (const BlockId id : flow_.order()) {
            first_step_[id] = steps_.size();
            analysis.liveness.list_live_registers(id, live_after);
            const bool is_delay = graph.is_delay(id);
            for (std::size_t i = 0; i < live_after.size(); ++i) {
                const Op& op = graph.ops(id)[i];
                const Registers written =
                    op.kind == Op::Kind::machine && !is_delay ? op.behaviour().writes : Registers::all;
                steps_.push_back({.op = &op, .block = id, .live = live_after[i], .busy = live_after[i] | written});
            }
        }
    }

    void cache() {
        for (const Registers index : {Registers::x, Registers::y}) {
            index_ = index;
            std::vector<Web> webs = find_webs();
            std::stable_sort(webs.begin(), webs.end(), [](const Web& a, const Web& b) { return a.gain > b.gain; });
            for (const Web& web : webs) claim(web);
        }
        for (const BlockId id : flow_.order()) rewrite(id);
    }

private:
    static constexpr std::size_t none = SIZE_MAX;
    struct Step {
        const Op* op = nullptr;
        BlockId block{};
        Registers live = Registers::none;  // after it
        Registers busy = Registers::none;  // just after it
        Registers copied_to = Registers::none;
        Registers copied_from = Registers::none;
    };
    struct Web {
        std::vector<std::size_t> loads;
        std::vector<std::size_t> sources;
        std::vector<std::size_t> span;  // the steps after which the register holds the value
        int gain = 0;
    };

    bool is_candidate(const Step& step) const {
        const bool is_free = step.copied_from == Registers::none && step.copied_to == Registers::none;
        return is_free && (step.op->is(lda, Place::cell) || step.op->is(lda, Place::number));
    }

    bool reloads_index(const Step& step) const {
        return step.op->is(mnemonics_for(index_).load, Place::cell) && !overlap(step.live, Registers::zero_and_sign);
    }

    // Whether the load is of the register itself, or only feeds one store or comparison, which X and Y can do as well.
    bool needs_no_copy(std::size_t load) const {
        if (reloads_index(steps_[load])) return true;
        if (load + 1 == steps_.size() || steps_[load + 1].block != steps_[load].block) return false;
        const Step& next = steps_[load + 1];
        return (next.op->is(cmp) || next.op->is(sta)) && next.op->index_register() == Registers::none &&
               !overlap(next.live, Registers::a);
    }

    int cost_of_source(std::size_t source) const {
        const Op& op = *steps_[source].op;
        return op.is(lda) && (needs_no_copy(source) || (index_ == Registers::x && op.place == Place::cell)) ? 0 : 1;
    }

    // Follows every way back from the load to a source. False if one has none.
    bool trace(std::size_t load, Web& web) {
        constexpr std::size_t longest_span = 40;
        const Op& wanted = *steps_[load].op;
        ++walk_;
        pending_.assign(1, {steps_[load].block, load});
        for (std::size_t blocks = 0; !pending_.empty(); ++blocks) {
            auto [id, at] = pending_.back();
            pending_.pop_back();
            bool is_found = false;
            while (at > first_step_[id] && !is_found) {
                const Step& step = steps_[--at];
                if (overlap(step.busy, index_) || web.span.size() + blocks > longest_span) return false;
                web.span.push_back(at);
                is_found = step.op->has_operand_of(wanted) &&
                           (is_candidate(step) || (step.op->is(sta) && !overlap(step.live, Registers::zero_and_sign)));
                if (!is_found && step.op->behaviour().stores && !(step.op->cells() & wanted.cells()).is_empty())
                    return false;
            }
            if (is_found) web.sources.push_back(at);
            if (!is_found && !go_back_from(id)) return false;
        }
        return !web.sources.empty();
    }

    bool go_back_from(BlockId id) {
        constexpr std::size_t most_ways = 8;
        if (graph_.is_root(id) || flow_.in_edges(id).size() > most_ways) return false;
        for (const Flow::Edge way : flow_.in_edges(id)) {
            if (way.is_call || !graph_.is_near(way.from, id)) return false;
            if (std::exchange(last_walk_[way.from], walk_) != walk_)
                pending_.emplace_back(way.from, first_step_[way.from] + graph_.ops(way.from).size());
        }
        return true;
    }

    std::vector<Web> find_webs() {
        std::vector<Web> webs;
        std::vector<std::size_t> web_of(steps_.size(), none);
        Web traced;
        for (std::size_t load = 0; load < steps_.size(); ++load) {
            traced.sources.clear();
            traced.span.clear();
            if (!(is_candidate(steps_[load]) || reloads_index(steps_[load])) || !trace(load, traced)) continue;
            const auto stores = std::count_if(traced.sources.begin(), traced.sources.end(),
                                              [&](std::size_t source) { return steps_[source].op->is(sta); });
            if (stores > (needs_no_copy(load) ? 2 : 1)) continue;
            traced.loads.assign(1, load);
            add_to_webs(traced, webs, web_of);
        }
        for (Web& web : webs) weigh(web);
        std::erase_if(webs, [](const Web& web) { return web.gain <= 0; });
        return webs;
    }

    // Joins all that share a load or a source into the largest of them.
    static void add_to_webs(const Web& traced, std::vector<Web>& webs, std::vector<std::size_t>& web_of) {
        std::size_t home = webs.size();
        webs.push_back(traced);
        std::vector<std::size_t> members = traced.sources;
        members.push_back(traced.loads.front());
        for (const std::size_t member : members) {
            std::size_t other = web_of[member];
            if (other != none && other != home) {
                if (webs[other].span.size() > webs[home].span.size()) std::swap(home, other);
                const Web joined = std::exchange(webs[other], {});
                for (const auto list : {&Web::loads, &Web::sources, &Web::span})
                    (webs[home].*list).insert((webs[home].*list).end(), (joined.*list).begin(), (joined.*list).end());
                for (const std::size_t step : joined.loads) web_of[step] = web_of[step] == other ? home : web_of[step];
                for (const std::size_t step : joined.sources)
                    web_of[step] = web_of[step] == other ? home : web_of[step];
            }
            web_of[member] = home;
        }
    }

    void weigh(Web& web) const {
        std::sort(web.loads.begin(), web.loads.end());
        std::sort(web.sources.begin(), web.sources.end());
        web.sources.erase(std::unique(web.sources.begin(), web.sources.end()), web.sources.end());
        std::erase_if(web.sources, [&](std::size_t source) {
            return std::binary_search(web.loads.begin(), web.loads.end(), source);
        });
        for (const std::size_t load : web.loads) web.gain += needs_no_copy(load) ? 2 : 1;
        for (const std::size_t source : web.sources) web.gain -= cost_of_source(source);
    }

    void claim(const Web& web) {
        if (std::any_of(web.span.begin(), web.span.end(),
                        [&](std::size_t step) { return overlap(steps_[step].busy, index_); }))
            return;
        for (const std::size_t step : web.span) steps_[step].busy |= index_;
        for (const std::size_t load : web.loads) steps_[load].copied_from = index_;
        for (const std::size_t source : web.sources) steps_[source].copied_to |= index_;
    }

    void rewrite(BlockId id) {
        std::vector<Op> ops;
        for (const Step& step : std::span(steps_).subspan(first_step_[id], graph_.ops(id).size())) {
            if (step.copied_from == Registers::none) {
                ops.push_back(*step.op);
            } else if (step.op->is(lda)) {
                ops.push_back(step.op->implied(step.copied_from == Registers::x ? txa : tya));
            }
            if (overlap(step.copied_to, Registers::x)) ops.push_back(step.op->implied(tax));
            if (overlap(step.copied_to, Registers::y)) ops.push_back(step.op->implied(tay));
        }
        graph_.code(id).spare_cycles += cycles_of(graph_.ops(id)) - cycles_of(ops);
        graph_.ops(id) = std::move(ops);
    }

    Graph& graph_;
    const Flow& flow_;
    std::vector<Step> steps_;
    ByBlock<std::size_t> first_step_;
    ByBlock<std::size_t> last_walk_;
    std::size_t walk_ = 0;
    std::vector<std::pair<BlockId, std::size_t>> pending_;  // where to go back from
    Registers index_ = Registers::x;
};

}  // namespace

void cache_loads(Graph& graph, const Analysis& analysis) { LoadCacher(graph, analysis).cache(); }

}  // namespace woodgrain::compiler::opt
