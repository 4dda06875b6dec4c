#include "compiler/features/animation/plan.h"

#include <algorithm>

#include "compiler/features/animation/actor_ram.h"
#include "compiler/features/animation/redrawing.h"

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
    if (usage.steers()) return Route::steered;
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
            usage.counts_passes |= actor.counts_passes;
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
    const auto is_long = [&](const StoredStep& step) { return plan[step].ticks > simple_clock::most_ticks; };
    const bool is_full =
        plan.is_steered() || plan.counts_last() || plan.usage.sets_speed || std::ranges::any_of(plan.steps, is_long);
    return is_full ? Timing::full : Timing::simple;
}

// All but its RAM.
Plan draft_plan(const Library& library, const Usage& usage, const Analysis& analysis, std::vector<std::size_t> cast) {
    Plan plan{.library = library,
              .symbols = analysis.symbols,
              .cast = std::move(cast),
              .rules = analysis.target.kernel->sprite_rules(analysis)};
    plan.usage = usage.among(plan.cast);
    plan.route = choose_route(library, plan.usage);
    if (plan.is_steered()) steer_as_declared(library, plan.usage);
    number_steps(plan);
    plan.timing = choose_timing(plan);
    plan.states.resize(library.actors.size());
    return plan;
}

std::vector<std::vector<std::size_t>> form_casts(const Library& library, const Usage& usage, const Analysis& analysis) {
    std::vector<std::vector<Field>> needs_alone;
    std::vector<std::vector<std::size_t>> casts;
    const auto is_sociable = [&](std::size_t actor) {
        return !library.actors[actor].is_array && !usage.actors[actor].animations.empty();
    };
    for (std::size_t actor = 0; actor < library.actors.size(); ++actor) {
        needs_alone.push_back(fields_needed(draft_plan(library, usage, analysis, {actor}), actor));
        const auto has_room = [&](std::vector<std::size_t> cast) {
            if (!is_sociable(actor) || !is_sociable(cast[0]) ||
                library.actors[actor].scale != library.actors[cast[0]].scale)
                return false;
            cast.push_back(actor);
            const Plan joint = draft_plan(library, usage, analysis, cast);
            return std::ranges::all_of(
                cast, [&](std::size_t each) { return fields_needed(joint, each) == needs_alone[each]; });
        };
        const auto cast = std::ranges::find_if(casts, has_room);
        (cast != casts.end() ? *cast : casts.emplace_back()).push_back(actor);
    }
    return casts;
}

void form_families(Plan& plan) {
    std::map<std::map<Field, int>, std::vector<std::size_t>> by_spacing;
    for (const std::size_t actor : plan.cast) {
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

int Plan::hidden_flag() const {
    if (!usage.hides) return 0;
    return !usage.bounces ? flag::bounces : !usage.flips_y ? flag::flip_y : !usage.pauses ? flag::paused : 0;
}

bool Plan::holds_pictures() const {
    const auto holds = [&](std::size_t number) { return library.animations[number].hold.has_value(); };
    return !usage.endings.empty() || std::ranges::any_of(usage.animations, holds);
}

int Plan::number_of(const Ending& ending) const {
    const auto found = usage.endings.find(ending);
    return found == usage.endings.end() ? 0 : 1 + static_cast<int>(std::distance(usage.endings.begin(), found));
}

int Plan::tallest_picture() const {
    std::size_t rows = 0;
    for (const std::size_t number : usage.animations) {
        for (const Picture& picture : library.sheets[library.animations[number].sheet].pictures)
            rows = std::max(rows, picture[0].pixels.size());
    }
    return static_cast<int>(rows);
}

Value Plan::field(const Member& member, Field wanted) const {
    const ActorState& state = states[member.actor];
    if (!state.has(wanted)) return Value::constant(0);
    return is_of_whole_array(wanted) ? Value::load(state[wanted]) : Value::indexed(state[wanted], member.index);
}

std::vector<Plan> make_plans(const Library& library, const Usage& usage, Analysis& analysis) {
    std::vector<Plan> plans;
    for (std::vector<std::size_t>& cast : form_casts(library, usage, analysis)) {
        Plan& plan = plans.emplace_back(draft_plan(library, usage, analysis, std::move(cast)));
        if (plans.size() > 1) plan.suffix = "_for_" + plan.leader().name.text;
    }
    if (!find_ram(plans, analysis)) return plans;
    for (Plan& plan : plans) {
        plan.keeps_pictures = can_keep_pictures(plan, analysis);
        form_families(plan);
    }
    return plans;
}

const Plan& plan_of(const std::vector<Plan>& plans, std::size_t actor) {
    return *std::ranges::find_if(plans, [&](const Plan& plan) { return std::ranges::count(plan.cast, actor) > 0; });
}

}  // namespace woodgrain::compiler::animation
