#include "compiler/features/animation/plan.h"

#include <algorithm>

#include "compiler/features/animation/actor_ram.h"

namespace woodgrain::compiler::animation {
namespace {

// About where further rows take more bytes than the code that steers.
constexpr std::size_t most_added_rows = 32;
constexpr std::size_t rows_in_page = 255;

std::vector<StoredStep> rows_of(const Library& library, std::size_t number, Route route) {
    Animation animation = library.animations[number];
    if (route == Route::steered) animation = {.steps = std::move(animation.steps)};
    const int passes = animation.passes != for_ever ? animation.passes : animation.bounces ? 2 : 1;
    std::vector<StoredStep> rows;
    for (int pass = 0; pass < passes && rows.size() <= rows_in_page; ++pass) {
        for (const Visit visit : visits_of_pass(animation, pass))
            rows.push_back({.animation = number, .number = visit.number, .is_backwards = visit.is_backwards});
        rows.back().ends_pass = true;
    }
    rows.back().ends_animation = true;
    return rows;
}

Route choose_route(const Library& library, const Usage& usage) {
    if (usage.runs_backwards || std::ranges::any_of(usage.actors, &ActorUsage::counts_passes)) return Route::steered;
    std::size_t steps = 0;
    std::size_t rows = 0;
    for (const std::size_t number : usage.animations) {
        // `from` counts down the rows.
        if (usage.starts_midway && library.animations[number].reverses) return Route::steered;
        if (library.animations[number].skipped_steps > 0) return Route::steered;
        steps += library.animations[number].steps.size();
        rows += rows_of(library, number, Route::fixed).size();
    }
    // `play` finds the end of a full page by the count of steps, so only those may fill one.
    const bool fits = rows == steps ? rows <= rows_in_page : rows < rows_in_page;
    return fits && rows - steps <= most_added_rows ? Route::fixed : Route::steered;
}

void steer_as_declared(const Library& library, Usage& usage) {
    for (ActorUsage& actor : usage.actors) {
        for (const std::size_t number : actor.animations) {
            const Animation& animation = library.animations[number];
            actor.counts_passes |= animation.passes > 1;
            usage.bounces |= animation.bounces;
            // A late start needs the table of starts that a reversed one has.
            usage.runs_backwards |= animation.bounces || animation.reverses || animation.skipped_steps > 0;
        }
    }
}

void number_steps(Plan& plan) {
    for (std::size_t animation = 0; animation < plan.library.animations.size(); ++animation) {
        std::vector<StoredStep> rows;
        if (plan.usage.animations.contains(animation)) rows = rows_of(plan.library, animation, plan.route);
        RowPlace place = plan.step_pages.add(static_cast<int>(rows.size()));
        plan.first_steps.push_back(place);
        for (StoredStep& row : rows) {
            row.place = {place.page, place.index++};
            plan.steps.push_back(row);
        }
    }
}

Timing choose_timing(const Plan& plan) {
    const auto is_slow = [&](const StoredStep& step) { return plan[step].ticks > simple_clock::most_ticks; };
    const bool is_full = plan.is_steered() || plan.usage.has_handlers ||
                         std::ranges::any_of(plan.usage.actors, &ActorUsage::sets_speed) ||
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

Plan make_plan(Library library, Usage usage, Analysis& analysis) {
    Plan plan{.library = std::move(library), .usage = std::move(usage)};
    plan.route = choose_route(plan.library, plan.usage);
    if (plan.is_steered()) steer_as_declared(plan.library, plan.usage);
    number_steps(plan);
    plan.timing = choose_timing(plan);
    if (find_ram(plan, analysis)) form_families(plan);
    return plan;
}

}  // namespace woodgrain::compiler::animation
