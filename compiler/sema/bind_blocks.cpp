#include "compiler/sema/bind_blocks.h"

#include <algorithm>

#include "compiler/sema/bind_statements.h"
#include "compiler/sema/held_values.h"

namespace woodgrain::compiler {
namespace {

std::optional<bool> constant_truth(const Value& condition) {
    if (condition.known()) return *condition.known() != 0;
    if (condition.kind == Value::Kind::inverse) {
        const auto truth = constant_truth(condition.parts[0]);
        return truth ? std::optional(!*truth) : std::nullopt;
    }
    if (condition.kind != Value::Kind::logical) return std::nullopt;
    const bool deciding = condition.op == Operator::either;
    const auto first = constant_truth(condition.parts[0]);
    const auto second = constant_truth(condition.parts[1]);
    if (first == deciding || (second == deciding && !condition.parts[0].has_effects())) return deciding;
    return first && second ? std::optional(!deciding) : std::nullopt;
}

// Whether control can come from elsewhere, or the assembly may need it.
bool must_stay(const bound::Statement& statement) {
    if (const auto* choice = statement.as<bound::If>()) {
        const auto holds_one = [](const bound::Statements& body) { return std::ranges::any_of(body, must_stay); };
        return std::ranges::any_of(choice->clauses, holds_one, &bound::If::Clause::body) ||
               std::ranges::any_of(choice->elses, holds_one);
    }
    return statement.as<bound::Label>() != nullptr || statement.as<bound::InlineAssembly>() != nullptr;
}

// `n = 5` and then `while n > 0` needs no first test. Below 128, it is the same whether a byte is signed or not.
bool holds_after(const bound::Statement& previous, const Value& condition) {
    const auto is_small = [](const Value& value) {
        return value.known() && *value.known() >= 0 && *value.known() < 0x80;
    };
    const auto* store = previous.as<bound::Assign>();
    if (store == nullptr || store->place.kind != Value::Kind::load || !is_small(store->value) ||
        !MemoryModel::is_ram(store->place.operand.value.value_or(0)))
        return false;
    if (condition == store->place) return store->value.known() != 0;
    return condition.kind == Value::Kind::comparison && condition.parts[0] == store->place &&
           is_small(condition.parts[1]) &&
           Value::comparison(condition.op, store->value, condition.parts[1]).known() == 1;
}

}  // namespace

bool BlockBinder::bind(const Statement& statement, bound::Statements& out) {
    statement_ = &statement;
    out_ = &out;
    return std::visit([&](const auto& content) { return this->bind(content); }, statement.content);
}

void BlockBinder::follow(const Statement& statement, bound::Statements& out) {
    statement_ = &statement;
    out_ = &out;
    const auto* label = statement.as<ast::Label>();
    if (routine_ != nullptr &&
        (statement.as<ast::Function>() != nullptr ||
         (label != nullptr && routine_->header != nullptr && label->name.text == routine_->name.text)))
        start_locals();
    if (statement.as<ast::Bank>() != nullptr) routine_ = nullptr;
    const auto* simple = statement.as<ast::Simple>();
    if (simple == nullptr || simple->action != ast::Action::next || for_loops_.empty()) return;
    if (for_loops_.back().is_left) add(bound::Anchor{for_loops_.back().done});
    for_loops_.pop_back();
}

void BlockBinder::attempt(const std::function<void()>& add_statements) {
    const std::size_t first = out_->size();
    analysis_.messages.attempt(add_statements);
    for (std::size_t i = first; i < out_->size(); ++i) (*out_)[i].span = statement_->span;
}

// One that is missing or has a mistake holds.
Value BlockBinder::test(const std::optional<Expr>& condition, bool is_until) {
    Value value = Value::constant(1);
    if (condition) analysis_.messages.attempt([&] { value = resolver_.condition(*condition); });
    if (const auto truth = constant_truth(value)) value = Value::constant(*truth ? 1 : 0);
    return is_until ? Value::inverse(std::move(value)) : value;
}

// A loop's test stands at its bottom, so that each pass takes one branch.
bool BlockBinder::bind(const ast::BlockStart& start) {
    Open& block = open_.emplace_back(Open{start.kind, &start, nullptr, new_anchor(), new_anchor(), new_anchor()});
    block.first = out_->size();
    block.span = statement_->span;
    if (start.kind == ast::BlockKind::if_block) {
        start_arm(block, test(start.value));
    } else if (start.kind == ast::BlockKind::select) {
        start_select(block);
    } else {
        block.condition = test(start.value, start.is_until);
        block.is_arm_off = block.condition->known() == 0;
        const bool is_entered =
            block.condition->known() == 1 || (!out_->empty() && holds_after(out_->back(), *block.condition));
        if (!is_entered) go_to(block.next);
        block.arm = out_->size();
        add(bound::Anchor{block.top});
    }
    return true;
}

void BlockBinder::start_arm(Open& block, const std::optional<Value>& condition) {
    const AnchorId body = new_anchor();
    block.next = new_anchor();
    block.has_arm = true;
    block.is_arm_off = block.is_settled || (condition && condition->known() == 0);
    if (block.is_arm_off) {
        go_to(block.next);
    } else if (condition) {
        add(bound::Branch{*condition, body, block.next});
    }
    block.is_settled = block.is_settled || !condition || condition->known().value_or(0) != 0;
    block.arm = out_->size();
    add(bound::Anchor{body});
}

// Code under a constant test that fails has been checked, and is now dropped. Its tables may serve other code.
void BlockBinder::end_arm(Open& block) {
    const auto arm = out_->begin() + static_cast<std::ptrdiff_t>(block.arm);
    if (!block.is_arm_off || std::any_of(arm, out_->end(), must_stay)) return;
    out_->erase(
        std::remove_if(arm + 1, out_->end(),
                       [](const bound::Statement& statement) { return statement.as<bound::Data>() == nullptr; }),
        out_->end());
}

bool BlockBinder::bind(const ast::BlockArm& arm) {
    Open& block = open_.back();
    if (block.has_arm) {
        end_arm(block);
        go_to(block.done);
        add(bound::Anchor{block.next});
    }
    if (block.kind == ast::BlockKind::select) {
        start_case(block, arm);
    } else {
        start_arm(block, arm.condition ? std::optional(test(arm.condition)) : std::nullopt);
    }
    return true;
}

bool BlockBinder::bind(const ast::BlockEnd& end) {
    if (end.kind >= ast::BlockKind::sub) {
        end_routine();
        return true;
    }
    Open& block = open_.back();
    if (block.has_arm || block.condition) end_arm(block);
    if (block.condition) {
        if (end.condition && !block.is_arm_off)
            add(bound::Branch{test(end.condition, end.is_until), block.next, block.done});
        add(bound::Anchor{block.next});
        out_->push_back({block.start->value ? block.span : statement_->span,
                         bound::Branch{std::move(*block.condition), block.top, block.done}});
    } else {
        add(bound::Anchor{block.next});
    }
    add(bound::Anchor{block.done});
    open_.pop_back();
    return true;
}

bool BlockBinder::bind(const ast::Exit& exit) {
    if (exit.kind >= ast::BlockKind::sub) {
        attempt([&] { leave_routine(nullptr); });
        return true;
    }
    std::vector<Open>& blocks = exit.kind == ast::BlockKind::for_loop ? for_loops_ : open_;
    const auto loop = std::ranges::find(blocks.rbegin(), blocks.rend(), exit.kind, &Open::kind);
    if (loop == blocks.rend()) return true;  // after a mistake
    loop->is_left = true;
    go_to(loop->done);
    return true;
}

// A loop that counts in a plain byte is batari Basic's, and is bound with the other statements.
bool BlockBinder::bind(const ast::For& loop) {
    const Symbol* counter = resolver_.var_of(loop.counter);
    const bool is_typed = (counter != nullptr && counter->type != ast::Type::byte) ||
                          formats_of(loop.counter, analysis_.symbols).is_fixed_point();
    for_loops_.push_back(
        {ast::BlockKind::for_loop, nullptr, is_typed ? &loop : nullptr, new_anchor(), {}, new_anchor()});
    if (!is_typed) return false;
    attempt([&] {
        if (resolver_.is_bit_var(loop.counter)) throw InputError(loop.counter.span, "a bit can't count a loop");
        add_assignment(loop.counter, loop.start, resolver_, *out_);
    });
    add(bound::Anchor{for_loops_.back().top});
    return true;
}

bool BlockBinder::bind(const ast::Simple& simple) {
    if (simple.action != ast::Action::next || for_loops_.empty() || for_loops_.back().loop == nullptr) return false;
    if (!analysis_.messages.has_errors()) attempt([&] { close_typed_loop(for_loops_.back()); });
    for_loops_.pop_back();
    return true;
}

void BlockBinder::close_typed_loop(const Open& block) {
    const ast::For& loop = *block.loop;
    const Expr step = resolver_.work_out_held(loop.step.value_or(number_expr(1, loop.limit.span)), *out_);
    const Expr limit = resolver_.work_out_held(loop.limit, *out_);
    add_assignment(loop.counter, binary_expr(Operator::add, loop.counter, step), resolver_, *out_);
    add(bound::Branch{resolver_.loop_goes_on(loop.counter, loop.start, limit, step), block.top, block.done});
    add(bound::Anchor{block.done});
}

}  // namespace woodgrain::compiler
