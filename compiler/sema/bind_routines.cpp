// A routine is a label with a way round it. Its callers store its arguments, and a plain byte comes back in A.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "compiler/sema/bind_blocks.h"
#include "compiler/sema/bind_statements.h"
#include "compiler/sema/bind_variables.h"
#include "compiler/sema/held_values.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

bool names_unstarted_local(const Expr& expr, const Symbols& symbols, const std::set<std::string>& started) {
    if (expr.kind == Expr::Kind::name && expr.symbol != SymbolId::none && symbols[expr.symbol].is_local &&
        !started.contains(expr.text))
        return true;
    return std::ranges::any_of(expr.operands,
                               [&](const Expr& operand) { return names_unstarted_local(operand, symbols, started); });
}

}  // namespace

void BlockBinder::start_program(bound::Statements& out) {
    for (const DeclaredVar& global : analysis_.scopes.globals) {
        if (global.declaration == nullptr) continue;
        const std::size_t first = out.size();
        analysis_.messages.attempt([&] { start_global(*global.declaration, resolver_, out); });
        for (std::size_t i = first; i < out.size(); ++i) out[i].span = global.declaration->name.span;
    }
}

bool BlockBinder::bind(const ast::Routine& header) {
    const auto found = analysis_.scopes.routines.find(header.name.text);
    routine_ = found != analysis_.scopes.routines.end() && found->second.header == &header ? &found->second : nullptr;
    past_routine_ = new_anchor();
    go_to(*past_routine_);
    return true;
}

bool BlockBinder::bind(const ast::Function& function) {
    routine_ = &analysis_.scopes.routines.at(function.name.text);
    return false;
}

// Every local starts at 0, except where its own line is sure to come before any use of it.
void BlockBinder::start_locals() {
    const std::size_t parameter_count = routine_->header != nullptr ? routine_->header->parameters.size() : 0;
    std::set<std::string> started;
    for (std::size_t i = 0; i < parameter_count; ++i) started.insert(routine_->header->parameters[i].name.text);
    const Statements& program = analysis_.syntax;
    const bool is_outermost =
        std::less_equal<>()(program.data(), statement_) && std::less_equal<>()(statement_, &program.back());
    for (const Statement* next = statement_; is_outermost && next != &program.back();) {
        const auto* var = (++next)->as<ast::Var>();
        if (var == nullptr && next->as<ast::Define>() == nullptr) break;
        if (var == nullptr) continue;
        const auto reads_unstarted = [&](const Expr& value) {
            return names_unstarted_local(value, analysis_.symbols, started);
        };
        if (std::ranges::any_of(var->values, reads_unstarted)) break;
        started.insert(var->name.text);
        started_at_once_.insert(var);
    }
    for (const DeclaredVar& local : routine_->frame.variables) {
        if (local.declaration != nullptr && !started.contains(local.declaration->name.text))
            attempt([&] { clear_local(*local.declaration, resolver_, *out_); });
    }
}

bool BlockBinder::bind(const ast::Var& var) {
    const Symbol* symbol = analysis_.symbols.find(var.name.text);
    if (symbol != nullptr && symbol->is_local && (!var.values.empty() || started_at_once_.contains(&var)))
        attempt([&] { start_local(var, resolver_, *out_); });
    return true;
}

bool BlockBinder::bind(const ast::Call& call) {
    const Expr& expr = call.call;
    attempt([&] {
        if (analysis_.scopes.callee(expr) != nullptr) return resolver_.add_call(expr, *out_);
        std::vector<std::string_view> names;
        for (const auto& [name, routine] : analysis_.scopes.routines) names.emplace_back(name);
        throw InputError::unknown_name(
            expr.text, name_of(expr).span, fmt::format("there is no sub `{}`", expr.text),
            analysis_.symbols.find_label(expr.text) != nullptr ? "call a label with `gosub`"
            : analysis_.scopes.routines.contains(expr.text)
                ? fmt::format("this function's result must go somewhere: `a = {}(…)`", expr.text)
                : did_you_mean(nearest_word(expr.text, names)));
    });
    return true;
}

bool BlockBinder::bind(const ast::Return& statement) {
    if (routine_ == nullptr || routine_->header == nullptr) return false;
    attempt([&] { leave_routine(statement.value ? &*statement.value : nullptr); });
    return true;
}

// A function that is given no result gives 0.
void BlockBinder::leave_routine(const Expr* value) {
    const ast::Routine* header = routine_ != nullptr ? routine_->header : nullptr;
    if (header == nullptr || !header->result) {
        if (value == nullptr) return add(bound::Return{});
        throw InputError(value->span, fmt::format("`{}` is a sub, so it can't return a value", routine_->name.text),
                         "make it a `function`");
    }
    const Expr zero = number_expr(0, statement_->span);
    const Expr& result = value != nullptr ? *value : zero;
    if (routine_->result != SymbolId::none) {
        add_assignment(name_expr(analysis_.symbols[routine_->result], result.span), result, resolver_, *out_);
        return add(bound::Return{});
    }
    add(bound::Return{header->result == ast::Type::bit ? Value::as_number(resolver_.condition(result))
                                                       : resolver_.assigned_value(result, false)});
}

void BlockBinder::end_routine() {
    // Its code belongs to no line, so that none is said to be unreachable where the routine has returned already.
    const std::size_t first = out_->size();
    if (routine_ != nullptr && routine_->header == nullptr) {
        add(bound::Return{.ends_function = true});
    } else {
        attempt([&] { leave_routine(nullptr); });
    }
    const bool is_function = routine_ != nullptr && routine_->header != nullptr && routine_->header->result;
    for (std::size_t i = first; is_function && i < out_->size(); ++i) (*out_)[i].span = {};
    routine_ = nullptr;
    if (const auto past = std::exchange(past_routine_, std::nullopt)) add(bound::Anchor{*past});
}

}  // namespace woodgrain::compiler
