#include "compiler/sema/held_values.h"

#include <algorithm>
#include <map>

#include "compiler/sema/call_effects.h"
#include "compiler/sema/number_formats.h"
#include "compiler/syntax/walk.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

class ValueHolder {
public:
    explicit ValueHolder(Analysis& analysis) : analysis_(analysis), scopes_(analysis.scopes), effects_(analysis) {}

    void hold_all() {
        for_each_statement(analysis_.syntax, [&](Statement& statement) {
            const auto* arm = statement.as<ast::BlockArm>();
            if (arm == nullptr || arm->choices.empty()) return;
            for_each_expression(statement, [&](Expr& expr, ExprRole /*role*/) {
                add_missing_brackets(expr);
                has_call_in_case_ = has_call_in_case_ || count_calls(expr) > 0;
            });
        });
        for_each_statement(analysis_.syntax, [&](Statement& statement) {
            if (!scopes_.routines.empty()) hold_for_calls(statement);
            hold_for_select(statement);
            for_each_expression(statement, [&](Expr& expr, ExprRole /*role*/) { hold_bit_indexes(expr); });
        });
    }

private:
    void hold_for_calls(Statement& statement) {
        int calls = 0;
        for_each_expression(statement, [&](Expr& expr, ExprRole /*role*/) {
            add_missing_brackets(expr);
            calls += count_calls(expr);
        });
        if (calls == 0) return;
        frame_ = {&statement};
        has_one_call_ = calls == 1;
        if (auto* call = std::get_if<ast::Call>(&statement.content)) {
            hold_arguments(call->call);
        } else {
            for_each_expression(statement, [&](Expr& expr, ExprRole /*role*/) { hold_within(expr); });
        }
        keep_order(statement);
        if (!frame_.variables.empty()) scopes_.statement_frames.push_back(std::move(frame_));
    }

    // A function's name alone calls it.
    void add_missing_brackets(Expr& expr) const {
        for (Expr& operand : expr.operands) add_missing_brackets(operand);
        if (expr.kind != Expr::Kind::name || expr.symbol != SymbolId::none) return;
        const auto found = scopes_.routines.find(expr.text);
        if (found != scopes_.routines.end() && found->second.header != nullptr) expr.kind = Expr::Kind::call;
    }

    int count_calls(const Expr& expr) const {
        int count = expr.kind == Expr::Kind::call && scopes_.routines.contains(expr.text) ? 1 : 0;
        for (const Expr& operand : expr.operands) count += count_calls(operand);
        return count;
    }

    void hold_within(Expr& expr) {
        hold_arguments(expr);
        const Routine* routine = scopes_.callee(expr);
        if (routine == nullptr || routine->result == SymbolId::none) return;
        has_one_call_ ? hold(expr, routine->result) : hold(expr, *routine->header->result, frame_.variables);
    }

    // The last argument that makes a call is stored first, so those before it wait, unless no call can change them.
    void hold_arguments(Expr& expr) {
        for (Expr& operand : expr.operands) hold_within(operand);
        const Routine* routine = scopes_.callee(expr);
        if (routine == nullptr || routine->header->parameters.size() != expr.operands.size()) return;
        bool call_follows = false;
        for (std::size_t i = expr.operands.size(); i-- > 0;) {
            Expr& argument = expr.operands[i];
            const bool calls = count_calls(argument) > 0;
            if (call_follows && !is_held(argument) && !is_beyond_calls(argument))
                hold(argument, routine->header->parameters[i].type, frame_.variables);
            call_follows = call_follows || calls;
        }
    }

    // A held value is worked out before the rest of its statement, so what stands to its left may have to wait too.
    void keep_order(Statement& statement) {
        std::vector<Expr*> earlier;
        auto* assignment = std::get_if<ast::Assign>(&statement.content);
        if (assignment == nullptr) {
            return for_each_expression(statement, [&](Expr& expr, ExprRole /*role*/) { keep_order_alone(expr); });
        }
        // Beside the score a letter is packed digits, which a waiting value would not be.
        if (assignment->target.is_name("score")) return;
        keep_order(assignment->value, earlier);
        for (Expr& part : assignment->target.operands) {
            if (part.kind != Expr::Kind::name || is_held(part)) keep_order(part, earlier);
        }
    }

    void keep_order_alone(Expr& expr) {
        std::vector<Expr*> earlier;
        keep_order(expr, earlier);
    }

    // `earlier` has the operands to its left that are read only after every held value.
    void keep_order(Expr& expr, std::vector<Expr*>& earlier) {
        if (is_held(expr)) {
            keep_order_alone(expr.operands[0]);
            return hold_disturbed(earlier, expr);
        }
        const bool puts_off_operands =
            expr.kind == Expr::Kind::call || expr.is_binary(Operator::both) || expr.is_binary(Operator::either);
        const std::size_t before = earlier.size();
        for (Expr& operand : expr.operands) {
            const bool is_array = expr.kind == Expr::Kind::index && &operand == expr.operands.data();
            if (!is_array) puts_off_operands ? keep_order_alone(operand) : keep_order(operand, earlier);
        }
        if (is_calculation(expr)) return;
        // Anything else has one type wherever it stands, so it can wait whole.
        earlier.resize(std::min(before, earlier.size()));
        if (!expr.is_name("score") && !is_constant(expr, analysis_.symbols)) earlier.push_back(&expr);
    }

    void hold_disturbed(std::vector<Expr*>& earlier, const Expr& held) {
        std::vector<const Expr*> moved{&held};
        for (auto operand = earlier.rbegin(); operand != earlier.rend(); ++operand) {
            const auto disturbs = [&](const Expr* later) { return effects_.may_disturb(*later, **operand); };
            if (std::ranges::none_of(moved, disturbs)) continue;
            hold(**operand, type_of(**operand, analysis_.symbols), frame_.variables);
            moved.push_back(*operand);
        }
    }

    bool is_beyond_calls(const Expr& expr) const {
        if (is_constant(expr, analysis_.symbols)) return true;
        if (expr.kind != Expr::Kind::name) {
            return expr.kind != Expr::Kind::call &&
                   std::ranges::all_of(expr.operands, [&](const Expr& operand) { return is_beyond_calls(operand); });
        }
        return !is_held(expr) && expr.symbol != SymbolId::none && analysis_.symbols[expr.symbol].is_local;
    }

    // The index of a bit is used twice, for its byte and for its mask, but may be worked out only once.
    void hold_bit_indexes(Expr& expr) {
        for (Expr& operand : expr.operands) hold_bit_indexes(operand);
        if (expr.kind == Expr::Kind::index && type_of(expr, analysis_.symbols) == ast::Type::bit &&
            may_change(expr.operands[1]))
            hold(expr.operands[1], ast::Type::byte, scopes_.globals);
    }

    static bool may_change(const Expr& expr) {
        return !is_held(expr) && (expr.kind == Expr::Kind::call || equals_ignoring_case(expr.text, "rand") ||
                                  std::ranges::any_of(expr.operands, may_change));
    }

    // A byte with constant cases stays in a register.
    void hold_for_select(Statement& statement) {
        auto* start = std::get_if<ast::BlockStart>(&statement.content);
        if (start != nullptr && start->kind == ast::BlockKind::select) selects_.push_back(start);
        const auto* end = statement.as<ast::BlockEnd>();
        if (end != nullptr && end->kind == ast::BlockKind::select) selects_.pop_back();
        const auto* arm = statement.as<ast::BlockArm>();
        if (arm == nullptr || arm->choices.empty() || !selects_.back()->value) return;

        Expr& selector = *selects_.back()->value;
        const Symbols& symbols = analysis_.symbols;
        const ast::Type type = type_of(selector, symbols);
        const bool has_constants = std::ranges::all_of(arm->choices, [&](const ast::BlockArm::Choice& choice) {
            return is_constant(choice.first, symbols) && (!choice.last || is_constant(*choice.last, symbols));
        });
        const bool is_score = selector.is_name("score");
        if (may_outgrow_its_type(selector)) return hold_terms_of(*selects_.back());
        if (has_constants && !is_score && (type == ast::Type::byte || type == ast::Type::bit)) return;
        analysis_.scopes.compared_selects.insert(selects_.back());
        const bool stays_the_same =
            selector.kind == Expr::Kind::name && !has_call_in_case_ && !equals_ignoring_case(selector.text, "rand");
        if (stays_the_same || is_constant(selector, symbols)) return;
        // It is needed only until a case is chosen, so all share one, unless trying a case can lead to another
        // `select`.
        if (!has_call_in_case_ && selectors_.contains(type)) return hold(selector, selectors_.at(type));
        hold(selector, type, scopes_.globals);
        selectors_[type] = selector.symbol;
    }

    // No variable holds all that a sum with a `signed` or a 4.4 value can come to.
    bool may_outgrow_its_type(const Expr& expr) const {
        const Formats formats = formats_of(expr, analysis_.symbols);
        return is_calculation(expr) && (formats.has_signed || formats.has_4_4) && !formats.has_word && !formats.has_8_8;
    }

    // Each case works the sum out again, as an `if` would, so its terms wait if they could change meanwhile.
    void hold_terms_of(ast::BlockStart& select) {
        if (!scopes_.compared_selects.insert(&select).second) return;
        if (has_call_in_case_ || may_change(*select.value) || sets_temp1(*select.value)) hold_terms(*select.value);
    }

    static bool sets_temp1(const Expr& expr) {
        return expr.is_binary(Operator::wide_multiply) || expr.is_binary(Operator::wide_divide) ||
               std::ranges::any_of(expr.operands, sets_temp1);
    }

    void hold_terms(Expr& expr) {
        if (is_constant(expr, analysis_.symbols)) return;
        if (!is_calculation(expr)) return hold(expr, type_of(expr, analysis_.symbols), scopes_.globals);
        for (Expr& operand : expr.operands) hold_terms(operand);
    }

    void hold(Expr& expr, ast::Type type, std::vector<DeclaredVar>& home) {
        home.push_back(add_hidden_variable(analysis_, type, expr.span));
        hold(expr, home.back().symbol);
    }

    void hold(Expr& expr, SymbolId variable) {
        Expr name = name_expr(analysis_.symbols[variable], expr.span);
        name.operands.push_back(std::move(expr));
        expr = std::move(name);
        scopes_.holds_values = true;
    }

    Analysis& analysis_;
    Scopes& scopes_;
    const CallEffects effects_;
    Frame frame_;
    bool has_one_call_ = false;  // so its result can stay where the function left it
    std::vector<ast::BlockStart*> selects_;
    bool has_call_in_case_ = false;
    std::map<ast::Type, SymbolId> selectors_;
};

}  // namespace

void hold_values(Analysis& analysis) { ValueHolder(analysis).hold_all(); }

bool is_constant(const Expr& expr, const Symbols& symbols) {
    using enum Expr::Kind;
    if (expr.kind == name) return expr.symbol != SymbolId::none && symbols[expr.symbol].kind == SymbolKind::constant;
    if (expr.kind == value_of || expr.kind == low_byte || expr.kind == high_byte) return true;
    if (expr.operands.empty()) return expr.kind == number || expr.kind == fraction || expr.kind == string;
    return expr.kind != call && expr.kind != index &&
           std::ranges::all_of(expr.operands, [&](const Expr& operand) { return is_constant(operand, symbols); });
}

ast::Type type_of(const Expr& expr, const Symbols& symbols) {
    using enum ast::Type;
    if (expr.kind == Expr::Kind::name) {
        if (expr.symbol == SymbolId::none) return byte;
        const Symbol& symbol = symbols[expr.symbol];
        return symbol.kind == SymbolKind::fixed_8_8   ? fixed_8_8
               : symbol.kind == SymbolKind::fixed_4_4 ? fixed_4_4
                                                      : symbol.type;
    }
    if (expr.kind == Expr::Kind::index) return type_of(expr.operands[0], symbols);
    const bool is_arithmetic =
        expr.kind == Expr::Kind::negate || (expr.kind == Expr::Kind::binary && expr.op < Operator::equal);
    if (!is_arithmetic) return byte;
    const ast::Type first = type_of(expr.operands.front(), symbols);
    const ast::Type second = type_of(expr.operands.back(), symbols);
    for (const ast::Type type : {fixed_8_8, word, fixed_4_4, signed_byte}) {
        if (first == type || second == type) return type;
    }
    return byte;
}

Expr name_expr(const Symbol& variable, Span where) {
    return {.kind = Expr::Kind::name, .span = where, .text = variable.name, .symbol = variable.id};
}

Expr number_expr(int value, Span where) { return {.span = where, .text = std::to_string(value), .value = value}; }

Expr binary_expr(Operator op, Expr left, Expr right) {
    Expr expr{.kind = Expr::Kind::binary, .span = right.span, .op = op, .is_bracketed = true};
    expr.operands.push_back(std::move(left));
    expr.operands.push_back(std::move(right));
    return expr;
}

}  // namespace woodgrain::compiler
