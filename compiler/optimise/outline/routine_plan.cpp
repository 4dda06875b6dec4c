#include "compiler/optimise/outline/routine_plan.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace woodgrain::compiler::opt {
namespace {

class RoutinePlanner {
public:
    RoutinePlanner(std::span<const Step> steps, std::size_t length) : steps_(steps), length_(length) {}

    // Each of the first few stretches in turn is the model, and the others are sorted by how they differ from it.
    RoutinePlan plan(std::span<const std::size_t> starts) {
        constexpr std::size_t most_models = 4;
        for (std::size_t model = 0; model < most_models && model + 1 < starts.size(); ++model) {
            std::map<StepSet, std::vector<std::size_t>> by_cells;
            for (const std::size_t start : starts.subspan(model)) {
                if (const auto cells = shifted_cells(starts[model], start)) by_cells[*cells].push_back(start);
            }
            const std::vector<std::size_t>& unshifted = by_cells.at(0);
            for (auto& [cells, alike] : by_cells) {
                if (cells != 0) alike.insert(alike.end(), unshifted.begin(), unshifted.end());
                std::ranges::sort(alike);
                consider(alike, cells);
            }
            if (unshifted.size() + model == starts.size()) break;
        }
        return std::move(best_);
    }

private:
    // The steps whose variables differ, if that is by one distance, and the two stretches branch alike.
    std::optional<StepSet> shifted_cells(std::size_t model, std::size_t start) const {
        StepSet cells = 0;
        int distance = 0;
        for (std::size_t offset = 0; offset < length_; ++offset) {
            const Step& step = steps_[start + offset];
            if (step.is_exit() &&
                target_within(steps_, start, length_, offset) != target_within(steps_, model, length_, offset))
                return std::nullopt;
            const int difference = step.op.key - steps_[model + offset].op.key;
            if (step.kind != Step::Kind::cell || difference == 0) continue;
            if (cells != 0 && difference != distance) return std::nullopt;
            distance = difference;
            cells |= StepSet{1} << offset;
        }
        return cells;
    }

    StepSet varying(std::span<const std::size_t> starts, Step::Kind kind) const {
        StepSet set = 0;
        for (std::size_t offset = 0; offset < length_; ++offset) {
            const Step& first = steps_[starts.front() + offset];
            const auto differs = [&](std::size_t start) { return steps_[start + offset].op.key != first.op.key; };
            if (first.kind == kind && std::ranges::any_of(starts, differs)) set |= StepSet{1} << offset;
        }
        return set;
    }

    void consider(const std::vector<std::size_t>& starts, StepSet cells) {
        if (starts.size() < 2) return;
        const Registers for_cells = cells != 0 ? Registers::x : Registers::none;
        if (varying(starts, Step::Kind::number) == 0) return consider(starts, for_cells, Registers::none);
        if (cells == 0) consider(starts, for_cells, Registers::x);
        consider(starts, for_cells, Registers::y);
    }

    void consider(std::vector<std::size_t> starts, Registers for_cells, Registers for_numbers) {
        // Loading an index sets the flags too.
        const Registers indexes = for_cells | for_numbers;
        const Registers spoilt = indexes == Registers::none ? indexes : indexes | Registers::zero_and_sign;
        std::erase_if(starts, [&](std::size_t start) { return overlap(steps_[start].live_before, spoilt); });
        if (starts.size() < 2) return;
        RoutinePlan plan{.length = length_,
                         .varying_cells = varying(starts, Step::Kind::cell),
                         .varying_numbers = varying(starts, Step::Kind::number),
                         .number_register = for_numbers};
        const std::span<const Step> model = steps_.subspan(starts.front(), length_);
        if (!keeps(model, Registers::x, plan.varying_cells) || !keeps(model, for_numbers, plan.varying_numbers)) return;
        plan.starts = std::move(starts);
        if (weigh(plan, model) && plan.saved_bytes > best_.saved_bytes) best_ = std::move(plan);
    }

    // Whether the register lasts until the last of the steps that use it. Branches only go forwards.
    static bool keeps(std::span<const Step> model, Registers index, StepSet users) {
        const auto count = static_cast<std::size_t>(std::bit_width(users));
        return count == 0 || std::ranges::none_of(model.first(count - 1), [&](const Step& step) {
                   return !step.is_exit() && (step.op.is_call() || overlap(step.op.behaviour().writes, index));
               });
    }

    // False if its numbers can't be indexed.
    bool weigh(RoutinePlan& plan, std::span<const Step> model) const {
        constexpr int call_bytes = 3;
        constexpr int index_load = 2;        // bytes, and cycles too
        constexpr int table_read_delay = 3;  // with a page crossed
        constexpr std::size_t most_rows = 0x100;
        int size = 0;
        for (const Step& step : model) size += step.size();
        const int numbers = std::popcount(plan.varying_numbers);
        const int loads = index_load * ((plan.varying_cells != 0 ? 1 : 0) + (numbers != 0 ? 1 : 0));
        plan.saved_bytes = (size - call_bytes - loads) * static_cast<int>(plan.starts.size()) - size - 1;
        plan.added_cycles = call_cycles + loads + std::popcount(plan.varying_cells);
        if (numbers == 0) return true;

        const NumberRows rows(steps_, plan);
        const Mode mode = plan.number_register == Registers::x ? Mode::absolute_x : Mode::absolute_y;
        std::set<std::vector<std::int32_t>> columns;
        bool only_loads_a = true;
        for (std::size_t offset = 0; offset < length_; ++offset) {
            if (!has_step(plan.varying_numbers, offset)) continue;
            if (!isa::find_opcode(model[offset].op.mnemonic, mode)) return false;
            only_loads_a = only_loads_a && model[offset].op.is(Mnemonic::lda);
            columns.insert(rows.column(steps_, offset));
        }
        // A transfer is a byte shorter than loading a number, and a read of a table a byte longer.
        plan.passes_number = only_loads_a && columns.size() == 1;
        plan.saved_bytes +=
            plan.passes_number ? numbers : -numbers - static_cast<int>(columns.size() * rows.starts.size());
        plan.added_cycles += plan.passes_number ? 0 : table_read_delay * numbers;
        return rows.starts.size() <= most_rows;
    }

    std::span<const Step> steps_;
    std::size_t length_;
    RoutinePlan best_;
};

}  // namespace

NumberRows::NumberRows(std::span<const Step> steps, const RoutinePlan& plan) {
    std::map<std::vector<std::int32_t>, int> known;
    for (const std::size_t start : plan.starts) {
        std::vector<std::int32_t> numbers;
        for (std::size_t offset = 0; offset < plan.length; ++offset) {
            if (has_step(plan.varying_numbers, offset)) numbers.push_back(steps[start + offset].op.key);
        }
        const auto [row, is_new] = known.try_emplace(std::move(numbers), static_cast<int>(starts.size()));
        if (is_new) starts.push_back(start);
        rows.push_back(row->second);
    }
}

std::vector<std::int32_t> NumberRows::column(std::span<const Step> steps, std::size_t offset) const {
    std::vector<std::int32_t> numbers;
    numbers.reserve(starts.size());
    for (const std::size_t start : starts) numbers.push_back(steps[start + offset].op.key);
    return numbers;
}

RoutinePlan plan_routine(std::span<const Step> steps, std::span<const std::size_t> starts, std::size_t length) {
    return RoutinePlanner(steps, length).plan(starts);
}

}  // namespace woodgrain::compiler::opt
