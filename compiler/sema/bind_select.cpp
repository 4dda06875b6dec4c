// A `select` of a byte among constants is one statement, for which the generator chooses compares or a table. Any other
// is a chain of conditions.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/sema/bind_blocks.h"
#include "compiler/sema/held_values.h"

namespace woodgrain::compiler {
namespace {

Expr matches(const Expr& selector, const ast::BlockArm::Choice& choice) {
    if (!choice.last) return binary_expr(choice.op, selector, choice.first);
    return binary_expr(Operator::both, binary_expr(Operator::greater_equal, selector, choice.first),
                       binary_expr(Operator::less_equal, selector, *choice.last));
}

}  // namespace

void BlockBinder::start_select(Open& block) {
    if (!block.start->value) return;
    const Expr& value = *block.start->value;
    attempt([&] {
        if (analysis_.scopes.compared_selects.contains(block.start) || is_constant(value, analysis_.symbols)) {
            Expr selector = resolver_.work_out_held(value, *out_);
            resolver_.condition(selector);  // so that a mistake in it is reported here, and not at each case
            block.selector = std::move(selector);
        } else {
            add(bound::Select{resolver_.assigned_value(value, false), {}, block.done});
        }
    });
}

void BlockBinder::start_case(Open& block, const ast::BlockArm& arm) {
    if (block.selector) {
        std::optional<Value> condition;
        for (const ast::BlockArm::Choice& choice : arm.choices) {
            Value match = test(matches(*block.selector, choice));
            const bool is_decided = condition && condition->known().value_or(0) != 0;
            if (is_decided) continue;
            condition = condition && !condition->known()
                            ? Value::logical(Operator::either, std::move(*condition), std::move(match))
                            : std::move(match);
        }
        return start_arm(block, condition);
    }
    const AnchorId body = new_anchor();
    block.next = new_anchor();
    block.has_arm = true;
    auto* select = block.first < out_->size() ? std::get_if<bound::Select>(&(*out_)[block.first].content) : nullptr;
    if (select != nullptr && arm.choices.empty()) select->otherwise = body;
    for (const ast::BlockArm::Choice& choice : select != nullptr ? arm.choices : std::vector<ast::BlockArm::Choice>()) {
        analysis_.messages.attempt([&] {
            bound::Select::Case values = constant_case(choice);
            values.to = body;
            std::ranges::for_each(select->cases,
                                  [&](const bound::Select::Case& earlier) { values.values &= ~earlier.values; });
            if (values.values.any()) return select->cases.push_back(values);
            analysis_.messages.warn(Warning::constant_test, choice.first.span,
                                    "this case can never be chosen, since the cases above it take all its values");
        });
    }
    add(bound::Anchor{body});
}

bound::Select::Case BlockBinder::constant_case(const ast::BlockArm::Choice& choice) {
    const auto number = [&](const Expr& expr) {
        const std::optional<int> known = resolver_.value(expr).known();
        if (!known) throw InputError(expr.span, "this case is an address, which is not known yet", "test it with `if`");
        return *known;
    };
    const int first = number(choice.first);
    const int last = choice.last ? number(*choice.last) : first;
    if (last < first) {
        throw InputError(choice.first.span.through(choice.last->span),
                         "this range is empty, since it starts past its end",
                         fmt::format("write `{} to {}`", choice.last->span.text(), choice.first.span.text()));
    }
    bound::Select::Case result;
    for (int value = 0; value <= 0xFF; ++value) {
        result.values[static_cast<std::size_t>(value)] =
            choice.last ? value >= first && value <= last
                        : Value::comparison(choice.op, Value::constant(value), Value::constant(first)).known() == 1;
    }
    return result;
}

}  // namespace woodgrain::compiler
