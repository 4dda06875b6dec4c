#include "compiler/animation/plan.h"

#include <algorithm>

#include "compiler/animation/actor_ram.h"

namespace woodgrain::compiler::animation {
namespace {

void number_steps(Plan& plan) {
    for (std::size_t animation = 0; animation < plan.library.animations.size(); ++animation) {
        const bool is_played = plan.usage.animations.contains(animation);
        const int count = is_played ? static_cast<int>(plan.library.animations[animation].steps.size()) : 0;
        const RowPlace first = plan.step_pages.add(count);
        plan.first_steps.push_back(first);
        for (int number = 0; number < count; ++number)
            plan.steps.push_back({animation, number, {first.page, first.index + number}});
    }
}

Timing choose_timing(const Plan& plan) {
    const Usage& usage = plan.usage;
    const auto needs_more = [](const ActorUsage& actor) { return actor.counts_passes || actor.sets_speed; };
    const auto is_slow = [&](const StoredStep& step) { return plan[step].ticks > simple_clock::most_ticks; };
    const bool is_full = plan.is_paged() || usage.runs_backwards || usage.has_entry_handlers ||
                         usage.has_end_handlers || std::ranges::any_of(usage.actors, needs_more) ||
                         std::ranges::any_of(plan.steps, is_slow);
    return is_full ? Timing::full : Timing::simple;
}

void form_families(Plan& plan) {
    std::map<std::map<Field, int>, std::vector<std::size_t>> by_spacing;
    for (std::size_t actor = 0; actor < plan.states.size(); ++actor) {
        if (!plan.plays(actor)) continue;
        std::map<Field, int> spacing;
        for (const auto& [field, place] : plan.states[actor].fields)
            spacing[field] = place.value.value_or(0) - plan.states[actor].address();
        by_spacing[spacing].push_back(actor);
    }
    for (auto& [spacing, family] : by_spacing) {
        std::ranges::sort(family, {}, [&](std::size_t actor) { return plan.states[actor].address(); });
        plan.families.push_back(std::move(family));
    }
}

}  // namespace

RowPlace Pages::add(int count) {
    if (first_index_ + rows_ - starts_.back() + count > 0x100) starts_.push_back(rows_);
    const RowPlace first{this->count() - 1, first_index_ + rows_ - starts_.back()};
    rows_ += count;
    return first;
}

const std::vector<std::size_t>& Plan::family_of(std::size_t actor) const {
    return *std::ranges::find_if(families, [&](const auto& family) { return std::ranges::count(family, actor) > 0; });
}

Plan make_plan(Library library, Usage usage, CheckedProgram& checked, Messages& messages) {
    Plan plan{.library = std::move(library), .usage = std::move(usage)};
    number_steps(plan);
    plan.timing = choose_timing(plan);
    find_ram(plan, checked, messages);
    if (!messages.has_errors()) form_families(plan);
    return plan;
}

}  // namespace woodgrain::compiler::animation
