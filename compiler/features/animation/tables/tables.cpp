#include "compiler/features/animation/tables/tables.h"

#include <algorithm>
#include <numeric>

#include "compiler/features/animation/step_sounds.h"

namespace woodgrain::compiler::animation {
namespace {

// The instructions that each of these choices adds.
constexpr int look_lookup_bytes = 4;
constexpr int relative_next_bytes = 3;

template <typename ValueOf>
std::vector<int> step_column(const Plan& plan, const ValueOf& value_of) {
    std::vector<int> values;
    values.reserve(plan.steps.size());
    for (const StoredStep& step : plan.steps) values.push_back(static_cast<int>(value_of(step)));
    return values;
}

// The sequel, if any actor can get that far.
std::optional<std::size_t> stored_sequel(const Plan& plan, const Animation& animation) {
    return animation.then && plan.usage.animations.contains(*animation.then) ? animation.then : std::nullopt;
}

// On a fixed route. A bounce comes round to its second row, as its last is the first step already.
std::optional<int> following_step(const Plan& plan, const StoredStep& step) {
    const Animation& animation = plan.animation_of(step);
    if (!step.ends_animation) return step.place.index + 1;
    if (animation.passes == for_ever)
        return plan.first_steps[step.animation].index + (animation.bounces && animation.steps.size() > 1 ? 1 : 0);
    const auto sequel = stored_sequel(plan, animation);
    return sequel ? std::optional(plan.first_steps[*sequel].index) : std::nullopt;
}

int next_index(const Plan& plan, const StoredStep& step) {
    return following_step(plan, step).value_or(step.place.index + 1);
}

bool jumps_between_steps(const Plan& plan) {
    return !plan.is_steered() && std::ranges::any_of(plan.steps, [&](const StoredStep& step) {
        return next_index(plan, step) != step.place.index + 1;
    });
}

// Only handlers can tell the kinds of sequel apart.
int fixed_sequel(const Plan& plan, const StoredStep& step) {
    const bool goes_on = following_step(plan, step).has_value();
    if (!plan.usage.has_handlers) return goes_on ? sequel::next_step : 0;
    if (!step.ends_pass) return sequel::next_step;
    if (!step.ends_animation || plan.animation_of(step).passes == for_ever) return sequel::next_pass;
    return goes_on ? sequel::next_animation : sequel::none;
}

int first_clock(const Plan& plan, const StoredStep& step) {
    const int ticks = plan[step].ticks - (plan.counts_last() ? 0 : 1);
    return plan.is_simple() && following_step(plan, step) ? ticks | simple_clock::goes_on : ticks;
}

void add_fixed_route(const Plan& plan, PackedTable& table, bool next_is_relative) {
    if (!plan.is_simple())
        table.add(Column::sequel, step_column(plan, [&](const StoredStep& step) { return fixed_sequel(plan, step); }));
    if (!jumps_between_steps(plan)) return;
    table.add(Column::next, step_column(plan, [&](const StoredStep& step) {
                  const int next = next_index(plan, step);
                  return next_is_relative ? static_cast<std::int8_t>(next - step.place.index) : next & 0xFF;
              }));
}

void add_steered_route(const Plan& plan, PackedTable& table) {
    const auto add_flag = [&](Column column, bool is_read, const auto& holds) {
        table.add_flag(column, step_column(plan, [&](const StoredStep& step) { return is_read && holds(step); }));
    };
    const auto keeps_no_count = [](const ActorUsage& use) { return !use.animations.empty() && !use.counts_passes; };
    add_flag(Column::is_last, true, [](const StoredStep& step) { return step.ends_pass; });
    add_flag(Column::is_first, plan.usage.runs_backwards, [](const StoredStep& step) { return step.number == 0; });
    add_flag(Column::is_alone, plan.usage.bounces,
             [](const StoredStep& step) { return step.number == 0 && step.ends_pass; });
    add_flag(Column::loops, std::ranges::any_of(plan.usage.actors, keeps_no_count),
             [&](const StoredStep& step) { return plan.animation_of(step).passes == for_ever; });
    add_flag(Column::has_then, true,
             [&](const StoredStep& step) { return stored_sequel(plan, plan.animation_of(step)).has_value(); });
    add_flag(Column::has_own_speed, plan.usage.replaces_speed,
             [&](const StoredStep& step) { return plan[step].has_own_speed; });
    if (table.has(Column::has_then) || table.has(Column::loops) || plan.usage.counts_passes) {
        table.add(Column::animation, step_column(plan, [](const StoredStep& step) { return step.animation; }));
    }
}

void add_moves(const Plan& plan, PackedTable& table) {
    for (const auto& [column, distance] : {std::pair(Column::dx, &Step::dx), std::pair(Column::dy, &Step::dy)}) {
        table.add(column, step_column(plan, [&, member = distance](const StoredStep& step) {
                      return step.is_backwards ? -(plan[step].*member) : plan[step].*member;
                  }));
    }
}

void add_look_places(const Plan& plan, const Looks& looks, PackedTable& table) {
    const auto add = [&](Column index, Column page, bool is_held) {
        const auto place = [&](const StoredStep& step) {
            const std::optional<int> hold = is_held ? plan.animation_of(step).hold : std::nullopt;
            return looks.place_of(step.animation, hold.value_or(plan[step].picture));
        };
        table.add(index, step_column(plan, [&](const StoredStep& step) { return place(step).index; }));
        table.add(page, step_column(plan, [&](const StoredStep& step) { return place(step).page; }));
    };
    add(Column::look, Column::look_page, false);
    if (plan.holds_pictures()) add(Column::held_look, Column::held_look_page, true);
}

PackedTable make_animation_table(const Plan& plan) {
    const std::vector<Animation>& animations = plan.library.animations;
    Pages pages(0);
    pages.add(static_cast<int>(animations.size()));
    PackedTable table("list" + plan.suffix, pages, {});
    if (!plan.is_steered()) return table;
    // One that is never played takes another's values, which keeps columns from varying for its sake.
    const auto column = [&](const auto& value_of) {
        std::vector<int> values;
        for (std::size_t number = 0; number < animations.size(); ++number) {
            values.push_back(static_cast<int>(
                value_of(plan.usage.animations.contains(number) ? number : *plan.usage.animations.begin())));
        }
        return values;
    };
    table.add(Column::first, column([&](std::size_t a) { return plan.first_steps[a].index; }));
    table.add(Column::passes, column([&](std::size_t a) { return animations[a].passes; }));
    table.add(Column::flags, column([&](std::size_t a) { return start_flags(plan, a); }));
    table.add(Column::page, column([&](std::size_t a) { return plan.first_steps[a].page; }));
    table.add(Column::then, column([&](std::size_t a) { return stored_sequel(plan, animations[a]).value_or(0); }));
    if (plan.usage.runs_backwards) {
        table.add(Column::last, column([&](std::size_t a) { return last_step_of(plan, a); }));
        table.add(Column::start, column([&](std::size_t a) { return start_step_of(plan, a); }));
    }
    table.pack();
    return table;
}

}  // namespace

int start_flags(const Plan& plan, std::size_t animation) {
    const Animation& declared = plan.library.animations[animation];
    if (!plan.is_steered()) return flag::goes_on;
    return flag::goes_on | (declared.reverses ? flag::backwards : 0) | (declared.bounces ? flag::bounces : 0);
}

int last_step_of(const Plan& plan, std::size_t animation) {
    return plan.first_steps[animation].index + static_cast<int>(plan.library.animations[animation].steps.size()) - 1;
}

int start_step_of(const Plan& plan, std::size_t animation) {
    const Animation& declared = plan.library.animations[animation];
    return plan.is_steered() && declared.reverses ? last_step_of(plan, animation) - declared.skipped_steps
                                                  : plan.first_steps[animation].index + declared.skipped_steps;
}

Tables make_tables(const Plan& plan, const Looks& looks, const Operand& step_page, const Operand& look_page) {
    PackedTable look_table("look" + plan.suffix, looks.pages(), look_page);
    std::vector<std::size_t> all_looks(looks.pages().row_count());
    std::iota(all_looks.begin(), all_looks.end(), 0);
    looks.add_columns(look_table, all_looks);
    const int look_table_bytes = look_table.pack() + look_lookup_bytes;

    std::vector<std::size_t> looks_of_steps;
    looks_of_steps.reserve(plan.steps.size());
    for (const StoredStep& step : plan.steps)
        looks_of_steps.push_back(looks.row_of(step.animation, plan[step].picture));
    const bool has_one_look_a_step = !looks.has_parts() && looks.variants() == 1 && !plan.holds_pictures();

    Tables best{.animations = make_animation_table(plan), .steps = {"step", plan.step_pages, step_page}};
    int least_bytes = std::numeric_limits<int>::max();
    for (const bool is_separate : {false, true}) {
        for (const bool is_relative : {false, true}) {
            if ((!is_separate && !has_one_look_a_step) || (is_relative && !jumps_between_steps(plan))) continue;
            PackedTable steps("step" + plan.suffix, plan.step_pages, step_page);
            is_separate ? add_look_places(plan, looks, steps) : looks.add_columns(steps, looks_of_steps);
            steps.add(Column::ticks,
                      step_column(plan, [&](const StoredStep& step) { return first_clock(plan, step); }));
            plan.is_steered() ? add_steered_route(plan, steps) : add_fixed_route(plan, steps, is_relative);
            add_moves(plan, steps);
            steps.add(Column::sound,
                      step_column(plan, [&](const StoredStep& step) { return cue_number(plan.usage, plan[step]); }));
            const int bytes =
                steps.pack() + (is_separate ? look_table_bytes : 0) + (is_relative ? relative_next_bytes : 0);
            if (bytes >= least_bytes) continue;
            least_bytes = bytes;
            best.steps = std::move(steps);
            best.separate_looks = is_separate ? std::optional(look_table) : std::nullopt;
            best.next_is_relative = is_relative;
        }
    }
    return best;
}

}  // namespace woodgrain::compiler::animation
