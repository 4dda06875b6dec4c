#include "compiler/sema/call_effects.h"

#include <algorithm>

#include "compiler/sema/held_values.h"
#include "compiler/syntax/walk.h"

namespace woodgrain::compiler {
namespace {

// Whether its expressions tell all that it changes.
bool changes_only_what_it_names(const Statement& statement) {
    if (const auto* jump = statement.as<ast::Jump>()) return !jump->is_call;
    if (const auto* simple = statement.as<ast::Simple>()) return simple->action == ast::Action::next;
    const auto is_one_of = [&]<typename... Kinds>() { return ((statement.as<Kinds>() != nullptr) || ...); };
    using namespace ast;
    return is_one_of.operator()<Label, Assign, Step, If, Return, For, Var, Define, BlockStart, BlockArm, BlockEnd, Exit,
                                Call, ast::Routine>();
}

const Expr& stored_name(const Expr& place) {
    return place.kind == Expr::Kind::index || place.kind == Expr::Kind::bit ? stored_name(place.operands[0]) : place;
}

}  // namespace

CallEffects::CallEffects(const Analysis& analysis) : analysis_(analysis) {
    for (const Reference& reference : analysis.references) {
        if (reference.use == Reference::Use::address) addressed_.insert(reference.symbol);
    }
    Changes* open = nullptr;
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        if (const auto* header = statement.as<ast::Routine>()) open = &routines_[header->name.text];
        if (open != nullptr) note(statement, *open);
        const auto* end = statement.as<ast::BlockEnd>();
        if (end != nullptr && (end->kind == ast::BlockKind::sub || end->kind == ast::BlockKind::function))
            open = nullptr;
    });
}

bool CallEffects::is_only_name(SymbolId id) const {
    return id != SymbolId::none && analysis_.symbols[id].is_var && !analysis_.symbols[id].is_address_taken &&
           !addressed_.contains(id);
}

void CallEffects::note(const Statement& statement, Changes& changes) const {
    if (!changes_only_what_it_names(statement)) changes.has_anything = true;
    for_each_expression(statement, [&](const Expr& expr, ExprRole role) {
        note_calls(expr, changes);
        if (role != ExprRole::written && role != ExprRole::stepped) return;
        const SymbolId stored = stored_name(expr).symbol;
        if (is_only_name(stored)) {
            changes.vars.insert(stored);
        } else {
            changes.has_others = true;
        }
    });
}

void CallEffects::note_calls(const Expr& expr, Changes& changes) const {
    const bool may_name_routine =
        expr.kind == Expr::Kind::call || (expr.kind == Expr::Kind::name && expr.symbol == SymbolId::none);
    if (may_name_routine) changes.callees.insert(expr.text);
    // These leave a second result in temp1.
    if (expr.is_binary(Operator::wide_multiply) || expr.is_binary(Operator::wide_divide)) changes.has_others = true;
    for (const Expr& operand : expr.operands) note_calls(operand, changes);
}

bool CallEffects::may_disturb(const Expr& later, const Expr& value) const {
    Changes all;
    note_calls(later, all);
    for (std::vector<std::string> pending(all.callees.begin(), all.callees.end()); !pending.empty();) {
        const auto routine = routines_.find(pending.back());
        pending.pop_back();
        // A function in assembly, or one of batari Basic's, has no end that can be trusted.
        all.has_anything = all.has_anything || routine == routines_.end() || routine->second.has_anything;
        if (all.has_anything) break;
        all.has_others = all.has_others || routine->second.has_others;
        all.vars.insert(routine->second.vars.begin(), routine->second.vars.end());
        for (const std::string& callee : routine->second.callees) {
            if (all.callees.insert(callee).second) pending.push_back(callee);
        }
    }
    return is_among(value, all);
}

bool CallEffects::is_among(const Expr& value, const Changes& changes) const {
    if (is_held(value) || is_constant(value, analysis_.symbols)) return false;
    if (value.kind == Expr::Kind::call || value.is_name("rand")) return true;
    if (value.kind != Expr::Kind::name) {
        return std::ranges::any_of(value.operands, [&](const Expr& operand) { return is_among(operand, changes); });
    }
    if (!is_only_name(value.symbol)) {
        const bool is_table =
            value.symbol != SymbolId::none && analysis_.symbols[value.symbol].kind == SymbolKind::table;
        return !is_table && (changes.has_others || changes.has_anything);
    }
    return !analysis_.symbols[value.symbol].is_local && (changes.has_anything || changes.vars.contains(value.symbol));
}

}  // namespace woodgrain::compiler
