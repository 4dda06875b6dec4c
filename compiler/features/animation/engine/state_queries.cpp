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

Value StateQueries::flag(std::size_t actor, int bits) const {
    return Value::arithmetic(Operator::bit_and, Value::load(plan_.states[actor][Field::flags]),
                             Value::constant(Operand::hex(bits & 0xFF)));
}

Value StateQueries::is_playing(std::size_t actor) const {
    Value clock = Value::load(plan_.states[actor][Field::clock]);
    return plan_.is_simple() ? clock : Value::logical(Operator::either, std::move(clock), flag(actor, flag::goes_on));
}

Value StateQueries::look_up(std::size_t actor, const std::string& name, const ByStep& value_of) {
    std::vector<int> values{0};  // before the first `play`
    for (const StoredStep& step : plan_.steps) values.push_back(value_of(step));
    if (!plan_.plays(actor) || std::ranges::count(values, 0) == std::ssize(values)) return Value::constant(0);

    const ActorState& state = plan_.states[actor];
    const auto from_row = [&](int first) {
        return Value::look_up({"wg_animation_" + name + "_of_step", as_operands(values), first},
                              Value::load(state[Field::step]));
    };
    Value found = from_row(0);
    for (int page = 1; page < plan_.step_pages.count(); ++page) {
        found = Value::choice(compared(Operator::equal, Value::load(state[Field::page]), page),
                              from_row(plan_.step_pages.first_row(page)), std::move(found));
    }
    return found;
}

Value StateQueries::locate(std::size_t actor, Location wanted) {
    const std::string name = wanted == Location::step ? "index" : "number";
    const std::size_t animations = plan_.usage.animations.size();
    if (wanted == Location::animation && plan_.usage.animations == std::set<std::size_t>{0}) return Value::constant(0);
    const bool needs_table = wanted == Location::step && std::ranges::any_of(plan_.steps, [&](const StoredStep& step) {
                                 return step.place.index != plan_.first_steps[step.animation].index + step.number;
                             });
    if (needs_table || animations > most_comparisons || (animations + 1) * bytes_a_comparison > plan_.steps.size()) {
        return look_up(actor, name, [&](const StoredStep& step) {
            return wanted == Location::step ? step.number : static_cast<int>(step.animation);
        });
    }
    Helper routine{.name = "wg_animation_find_" + name, .write_routine = [&plan = plan_, wanted](Context& context) {
                       write_locator(context.out, plan, wanted);
                   }};
    const ActorState& state = plan_.states[actor];
    Value found{.kind = Value::Kind::routine,
                .parts = {Value::load(state[Field::step])},
                .helper = std::make_shared<const Helper>(std::move(routine))};
    if (plan_.is_paged()) found.parts.push_back(Value::load(state[Field::page]));
    return found;
}

std::optional<Value> StateQueries::test_ranges(std::size_t actor, const StepTest& holds, bool holds_unplayed) const {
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

    const ActorState& state = plan_.states[actor];
    std::optional<Value> any;
    for (const StepRange& range : ranges) {
        Value test = is_within(Value::load(state[Field::step]), range);
        if (plan_.is_paged())
            test =
                Value::logical(Operator::both, compared(Operator::equal, Value::load(state[Field::page]), range.page),
                               std::move(test));
        any = any ? Value::logical(Operator::either, std::move(*any), std::move(test)) : std::move(test);
    }
    return any.value_or(Value::constant(0));
}

Value StateQueries::is_in_animation(std::size_t actor, const Value& animation) {
    const auto is_wanted = [&](const StoredStep& step) {
        return static_cast<int>(step.animation) == animation.known();
    };
    if (auto test = animation.known() ? test_ranges(actor, is_wanted, false) : std::nullopt) return std::move(*test);
    return Value::comparison(Operator::equal, locate(actor, Location::animation), animation);
}

// Marks that lie too scattered for comparisons share tables, eight to a byte.
Value StateQueries::step_has_mark(std::size_t actor, const std::string& mark) {
    const auto test_mark = [&](const std::string& name) {
        return test_ranges(
            actor, [&](const StoredStep& step) { return plan_[step].marks.contains(name); }, false);
    };
    if (auto test = test_mark(mark)) return std::move(*test);
    std::vector<std::string> scattered;
    std::ranges::copy_if(plan_.library.marks, std::back_inserter(scattered),
                         [&](const std::string& name) { return !test_mark(name); });
    const auto position = static_cast<std::size_t>(std::ranges::find(scattered, mark) - scattered.begin());
    const std::size_t first = position / 8 * 8;
    const Value byte = look_up(actor, "marks", [&](const StoredStep& step) {
        int bits = 0;
        for (std::size_t each = first; each < std::min(first + 8, scattered.size()); ++each) {
            if (plan_[step].marks.contains(scattered[each])) bits |= 1 << each % 8;
        }
        return bits;
    });
    return Value::arithmetic(Operator::bit_and, byte, Value::constant(1 << position % 8));
}

}  // namespace woodgrain::compiler::animation
