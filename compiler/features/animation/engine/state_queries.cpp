#include "compiler/features/animation/engine/state_queries.h"

#include <algorithm>

#include "compiler/codegen/context.h"
#include "compiler/features/animation/tables/packed_table.h"

namespace woodgrain::compiler::animation {
namespace {

constexpr std::size_t most_ranges = 2;
// What a comparison takes in a routine that finds a step's animation, and how many are quick enough.
constexpr std::size_t bytes_a_comparison = 8;
constexpr std::size_t most_comparisons = 24;

struct StepRange {
    int page = 0;
    int first = 0;
    int last = 0;
    bool ends_page = false;
};

Value compared(Operator op, Value left, int right) {
    return Value::comparison(op, std::move(left), Value::constant(right));
}

Value is_within(const Value& step, const StepRange& range) {
    if (range.first == range.last) return compared(Operator::equal, step, range.first);
    if (range.ends_page)
        return range.first == 0 ? Value::constant(1) : compared(Operator::greater_equal, step, range.first);
    return compared(Operator::less, Value::arithmetic(Operator::subtract, step, Value::constant(range.first)),
                    range.last - range.first + 1);
}

// A is the step and Y its page. The animations are tried from the last, so the first to start low enough is the one.
void write_locator(Emitter& out, const Plan& plan, StateQueries::Location wanted) {
    using Location = StateQueries::Location;
    using enum isa::Mnemonic;
    for (auto step = plan.steps.end(); step != plan.steps.begin();) {
        --step;
        if (step->place.index != plan.first_steps[step->animation].index) continue;
        const ir::BlockId earlier = out.new_block();
        if (step->place.page > 0) {
            out.emit(cpy, immediate(step->place.page));
            out.branch(bne, earlier);
        }
        out.emit(cmp, immediate(step->place.index));
        out.branch(bcc, earlier);
        if (wanted == Location::step) out.emit(sbc, immediate(step->place.index));
        if (wanted == Location::animation) out.emit(lda, immediate(static_cast<int>(step->animation)));
        out.leave(true);
        out.place(earlier);
    }
    out.leave(true);  // with the 0 of an actor that has never played
}

}  // namespace

Value StateQueries::flag(const Member& member, int bits) const {
    return Value::arithmetic(Operator::bit_and, plan_.field(member, Field::flags),
                             Value::constant(Operand::hex(bits & 0xFF)));
}

Value StateQueries::is_playing(const Member& member) const {
    Value clock = plan_.field(member, Field::clock);
    return plan_.is_simple() ? clock : Value::logical(Operator::either, std::move(clock), flag(member, flag::goes_on));
}

Value StateQueries::is_flipped(const Member& member, int flip) const {
    const ActorUsage& use = plan_.usage.actors[member.actor];
    if (!(flip == flag::flip_x ? use.flips_x : use.flips_y)) return Value::constant(0);
    return flag(member, plan_.flags_are_flip() ? 0xFF : flip);
}

Value StateQueries::is_hidden(const Member& member) const {
    if (!plan_.usage.actors[member.actor].hides) return Value::constant(0);
    return plan_.hidden_flag() != 0 ? flag(member, plan_.hidden_flag()) : plan_.field(member, Field::hidden);
}

Value StateQueries::is_holding(const Member& member) {
    if (!plan_.holds_pictures()) return Value::constant(0);
    const auto holds = [&](const StoredStep& step) { return plan_.animation_of(step).hold.has_value(); };
    const std::optional<Value> in_ranges = test_ranges(member, holds, false);
    Value has_hold = in_ranges ? *in_ranges : look_up(member, "hold", holds);
    if (plan_.states[member.actor].has(Field::play_hold))
        has_hold = Value::logical(Operator::either, plan_.field(member, Field::play_hold), std::move(has_hold));
    return Value::logical(Operator::both, Value::inverse(is_playing(member)), std::move(has_hold));
}

Value StateQueries::look_up_picture(const Member& member, const std::string& name, const ByPicture& value_of) {
    Value showing =
        look_up(member, name, [&](const StoredStep& step) { return value_of(step.animation, plan_[step].picture); });
    if (!plan_.holds_pictures()) return showing;
    Value held = look_up(member, "held_" + name, [&](const StoredStep& step) {
        return value_of(step.animation, plan_.animation_of(step).hold.value_or(plan_[step].picture));
    });
    if (plan_.states[member.actor].has(Field::play_hold)) {
        std::vector<int> values;
        for (const Ending& ending : plan_.usage.endings) values.push_back(value_of(ending.animation, ending.picture));
        const Value ending = plan_.field(member, Field::play_hold);
        held = Value::choice(ending,
                             Value::look_up({"wg_animation_" + name + "_of_ending", as_operands(values), -1}, ending),
                             std::move(held));
    }
    return Value::choice(is_playing(member), std::move(showing), std::move(held));
}

Value StateQueries::look_up(const Member& member, const std::string& name, const ByStep& value_of) {
    std::vector<int> values{0};  // before the first `play`
    for (const StoredStep& step : plan_.steps) values.push_back(value_of(step));
    if (std::ranges::count(values, 0) == std::ssize(values)) return Value::constant(0);

    const Pages& pages = plan_.step_pages;
    const auto on_page = [&](int page) {
        // Only the first page needs an entry for step 0.
        const int first = page == 0 ? 0 : pages.first_row(page) + 1;
        const std::span<const int> entries(values.begin() + first, values.begin() + pages.end_row(page) + 1);
        return Value::look_up({"wg_animation_" + name + "_of_step", as_operands(entries), page == 0 ? 0 : -1},
                              plan_.field(member, Field::step));
    };
    Value found = on_page(0);
    for (int page = 1; page < pages.count(); ++page) {
        found = Value::choice(compared(Operator::equal, plan_.field(member, Field::page), page), on_page(page),
                              std::move(found));
    }
    return found;
}

Value StateQueries::locate(const Member& member, Location wanted) {
    const std::string name = wanted == Location::step ? "index" : "number";
    const std::size_t animations = plan_.usage.animations.size();
    if (wanted == Location::animation && plan_.usage.animations == std::set<std::size_t>{0}) return Value::constant(0);
    const bool needs_table = wanted == Location::step && std::ranges::any_of(plan_.steps, [&](const StoredStep& step) {
                                 return step.place.index != plan_.first_steps[step.animation].index + step.number;
                             });
    if (needs_table || !may_use_routines_ || animations > most_comparisons ||
        (animations + 1) * bytes_a_comparison > plan_.steps.size()) {
        return look_up(member, name, [&](const StoredStep& step) {
            return wanted == Location::step ? step.number : static_cast<int>(step.animation);
        });
    }
    Helper routine{.name = plan_.name_for("find_" + name), .write_routine = [&plan = plan_, wanted](Context& context) {
                       write_locator(context.out, plan, wanted);
                   }};
    Value found{.kind = Value::Kind::routine,
                .parts = {plan_.field(member, Field::step)},
                .helper = std::make_shared<const Helper>(std::move(routine))};
    if (plan_.is_paged()) found.parts.push_back(plan_.field(member, Field::page));
    return found;
}

std::optional<Value> StateQueries::test_ranges(const Member& member, const StepTest& holds, bool holds_unplayed) const {
    std::vector<StepRange> ranges;
    if (holds_unplayed) ranges.emplace_back();
    for (std::size_t row = 0; row < plan_.steps.size(); ++row) {
        if (!holds(plan_.steps[row])) continue;
        const auto [page, index] = plan_.steps[row].place;
        if (ranges.empty() || ranges.back().page != page || ranges.back().last + 1 != index)
            ranges.push_back({page, index});
        ranges.back().last = index;
        ranges.back().ends_page = row + 1 == plan_.steps.size() || plan_.steps[row + 1].place.page != page;
    }
    if (ranges.size() > most_ranges) return std::nullopt;

    std::optional<Value> any;
    for (const StepRange& range : ranges) {
        Value test = is_within(plan_.field(member, Field::step), range);
        if (plan_.is_paged())
            test =
                Value::logical(Operator::both, compared(Operator::equal, plan_.field(member, Field::page), range.page),
                               std::move(test));
        any = any ? Value::logical(Operator::either, std::move(*any), std::move(test)) : std::move(test);
    }
    return any.value_or(Value::constant(0));
}

Value StateQueries::is_in_animation(const Member& member, const Value& animation) {
    const auto is_wanted = [&](const StoredStep& step) {
        return static_cast<int>(step.animation) == animation.known();
    };
    if (auto test = animation.known() ? test_ranges(member, is_wanted, false) : std::nullopt) return std::move(*test);
    return Value::comparison(Operator::equal, locate(member, Location::animation), animation);
}

// Marks that lie too scattered for comparisons share tables, eight to a byte.
Value StateQueries::step_has_mark(const Member& member, const std::string& mark) {
    const auto test_mark = [&](const std::string& name) {
        return test_ranges(
            member, [&](const StoredStep& step) { return plan_[step].marks.contains(name); }, false);
    };
    if (auto test = test_mark(mark)) return std::move(*test);
    std::vector<std::string> scattered;
    std::ranges::copy_if(plan_.library.marks, std::back_inserter(scattered),
                         [&](const std::string& name) { return !test_mark(name); });
    const auto position = static_cast<std::size_t>(std::ranges::find(scattered, mark) - scattered.begin());
    const std::size_t first = position / 8 * 8;
    const Value byte = look_up(member, "marks", [&](const StoredStep& step) {
        int bits = 0;
        for (std::size_t each = first; each < std::min(first + 8, scattered.size()); ++each) {
            if (plan_[step].marks.contains(scattered[each])) bits |= 1 << each % 8;
        }
        return bits;
    });
    return Value::arithmetic(Operator::bit_and, byte, Value::constant(1 << position % 8));
}

}  // namespace woodgrain::compiler::animation
