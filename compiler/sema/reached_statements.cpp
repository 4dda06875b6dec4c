// The program is read from top to bottom, again and again, until no more labels or loops come to life.
#include "compiler/sema/reached_statements.h"

#include <algorithm>
#include <utility>

#include "compiler/syntax/keywords.h"
#include "compiler/syntax/walk.h"

namespace woodgrain::compiler {
namespace {

std::optional<bool> compare_constants(Operator op, std::optional<int> left, std::optional<int> right) {
    if (!left || !right) return std::nullopt;
    return Value::comparison(op, Value::constant(*left), Value::constant(*right)).known() == 1;
}

// Only where every step gives a byte, so that no rule of wrapping or width comes into it.
std::optional<int> constant_byte(const Expr& expr, const Symbols& symbols) {
    std::optional<int> value;
    if (expr.kind == Expr::Kind::number) {
        value = expr.value;
    } else if (expr.kind == Expr::Kind::name) {
        const Symbol* symbol = symbols.find(expr.text);
        if (symbol != nullptr && symbol->kind == SymbolKind::constant) value = symbol->operand.value;
    } else if (expr.kind == Expr::Kind::binary) {
        const std::optional<int> left = constant_byte(expr.operands[0], symbols);
        const std::optional<int> right = left ? constant_byte(expr.operands[1], symbols) : std::nullopt;
        if (!left || !right) return std::nullopt;
        if (expr.op == Operator::add) value = *left + *right;
        if (expr.op == Operator::subtract) value = *left - *right;
        if (expr.op == Operator::multiply) value = *left * *right;
        if (expr.op == Operator::bit_and) value = *left & *right;
        if (expr.op == Operator::bit_or) value = *left | *right;
    }
    return value && *value >= 0 && *value <= 0xFF ? value : std::nullopt;
}

void add_names_in(const Expr& expr, WordSet& names) {
    if (expr.kind == Expr::Kind::name || expr.kind == Expr::Kind::call) names.insert(expr.text);
    for (const Expr& operand : expr.operands) add_names_in(operand, names);
}

template <typename... Kinds>
bool is_any_of(const Statement& statement) {
    return (std::holds_alternative<Kinds>(statement.content) || ...);
}

class ReachFinder {
public:
    ReachFinder(const Analysis& analysis, ConstantTests tests) : analysis_(analysis), tests_(tests) {
        for (const std::string& word : analysis.assembly_words)
            named_.insert(word.substr(word.starts_with('.') ? 1 : 0));
        for (const Symbol& symbol : analysis.symbols.all()) {
            if (analysis.assembly_words.contains(symbol.name)) named_.insert(symbol.name);
        }
    }

    std::optional<std::set<const Statement*>> find() {
        constexpr int most_passes = 50;
        for (int pass = 0; pass < most_passes; ++pass) {
            const std::size_t known = reached_.size() + named_.size();
            is_live_ = true;
            for_loops_.clear();
            walk(analysis_.syntax);
            if (reached_.size() + named_.size() == known) return std::move(reached_);
        }
        return std::nullopt;
    }

private:
    struct Open {
        std::vector<const Statement*> lines;  // its first, and its arms
        std::size_t live_before = 0;          // the count of live statements when it opened
        bool may_go_on = false;               // to its next arm, or else past its end
        bool is_left = false;                 // from the end of an arm
        std::optional<int> selector;
    };

    void walk(const Statements& statements) {
        for (const Statement& statement : statements) {
            statement_ = &statement;
            if (is_live_) reach(statement);
            // What is declared may be used from anywhere, as a handler is.
            if (!is_action(statement, analysis_)) add_names(statement, named_);
            std::visit([&](const auto& content) { pass(content); }, statement.content);
        }
    }

    void reach(const Statement& statement) {
        ++live_count_;
        if (reached_.insert(&statement).second) add_names(statement, named_);
    }

    bool may_be(bool outcome, std::optional<bool> truth) const {
        return tests_ == ConstantTests::go_either_way || truth != !outcome;
    }
    std::optional<bool> truth_of(const std::optional<Expr>& condition) const {
        return condition ? constant_test(*condition, analysis_.symbols) : std::nullopt;
    }

    // Assembly may have labels of its own.
    template <typename Other>
    void pass(const Other& /*statement*/) {
        is_live_ = is_live_ || (analysis_.assembly_blocks.contains(statement_) && !is_action(*statement_, analysis_));
    }

    void pass(const ast::Label& label) { is_live_ = is_live_ || named_.contains(label.name.text); }
    void pass(const ast::Function& function) { is_live_ = is_live_ || named_.contains(function.name.text); }
    void pass(const ast::Jump& jump) { is_live_ = is_live_ && jump.is_call; }
    void pass(const ast::Return& /*statement*/) { is_live_ = false; }
    void pass(const ast::Routine& /*header*/) { before_routine_ = std::exchange(is_live_, false); }

    void pass(const ast::If& choice) {
        std::vector<bool> runs_else(choice.elses.size());
        bool is_left = false;
        for (std::size_t i = 0; i < choice.clauses.size(); ++i) {
            const std::optional<bool> truth = constant_test(choice.clauses[i].condition, analysis_.symbols);
            const bool may_fail = is_live_ && may_be(false, truth);
            if (is_live_) add_names_in(choice.clauses[i].condition, named_);
            if (may_fail && runs_else.empty()) is_left = true;
            if (may_fail && !runs_else.empty())
                runs_else[std::min(choice.clauses.size() - 1 - i, runs_else.size() - 1)] = true;
            is_live_ = is_live_ && may_be(true, truth);
            walk(choice.clauses[i].body);
        }
        for (std::size_t i = 0; i < runs_else.size(); ++i) {
            is_left = std::exchange(is_live_, runs_else[i]) || is_left;
            walk(choice.elses[i]);
        }
        is_live_ = is_live_ || is_left;
    }

    // A loop that a jump has led into comes round to its top.
    Open open(bool is_loop) {
        is_live_ = is_live_ || (is_loop && reached_.contains(statement_));
        return {.lines = {statement_}, .live_before = live_count_ - (is_live_ ? 1 : 0), .may_go_on = is_live_};
    }

    // If any of it runs, all its own lines stay.
    bool close(const Open& block) {
        if (live_count_ == block.live_before) return false;
        for (const Statement* line : block.lines) reach(*line);
        reach(*statement_);
        return true;
    }

    void pass(const ast::For& /*loop*/) { for_loops_.push_back(open(true)); }

    void pass(const ast::Simple& simple) {
        is_live_ = is_live_ || simple.action == ast::Action::vblank;
        if (simple.action != ast::Action::next || for_loops_.empty()) return;
        is_live_ = close(for_loops_.back());
        for_loops_.pop_back();
    }

    void enter_arm(Open& block, std::optional<bool> truth) {
        is_live_ = block.may_go_on && may_be(true, truth);
        block.may_go_on = block.may_go_on && may_be(false, truth);
    }

    void pass(const ast::BlockStart& start) {
        const bool is_loop = start.kind == ast::BlockKind::while_loop || start.kind == ast::BlockKind::do_loop;
        Open& block = open_.emplace_back(open(is_loop));
        if (start.kind != ast::BlockKind::select) {
            const std::optional<bool> truth = truth_of(start.value);
            return enter_arm(block, truth ? std::optional(*truth != start.is_until) : truth);
        }
        if (start.value) block.selector = constant_byte(*start.value, analysis_.symbols);
        is_live_ = false;
    }

    std::optional<bool> truth_of(const ast::BlockArm& arm, std::optional<int> selector) const {
        if (arm.condition) return truth_of(arm.condition);
        std::optional<bool> truth = arm.choices.empty();
        for (const ast::BlockArm::Choice& choice : arm.choices) {
            const auto compare = [&](Operator op, const Expr& limit) {
                return compare_constants(op, selector, constant_byte(limit, analysis_.symbols));
            };
            std::optional<bool> matches = compare(choice.last ? Operator::greater_equal : choice.op, choice.first);
            if (choice.last && matches == true) matches = compare(Operator::less_equal, *choice.last);
            if (matches == true) return true;
            if (!matches) truth.reset();
        }
        return truth;
    }

    void pass(const ast::BlockArm& arm) {
        Open& block = open_.back();
        block.lines.push_back(statement_);
        block.is_left = block.is_left || is_live_;
        enter_arm(block, truth_of(arm, block.selector));
    }

    void pass(const ast::BlockEnd& end) {
        if (end.kind >= ast::BlockKind::sub) {
            is_live_ = std::exchange(before_routine_, std::nullopt).value_or(is_live_);
            return;
        }
        const Open& block = open_.back();
        const bool is_loop = end.kind == ast::BlockKind::while_loop || end.kind == ast::BlockKind::do_loop;
        is_live_ = close(block) && (is_loop || is_live_ || block.is_left || block.may_go_on);
        open_.pop_back();
    }

    const Analysis& analysis_;
    const ConstantTests tests_;
    std::set<const Statement*> reached_;
    WordSet named_;
    std::vector<Open> open_;
    std::vector<Open> for_loops_;
    const Statement* statement_ = nullptr;
    std::size_t live_count_ = 0;
    bool is_live_ = true;
    std::optional<bool> before_routine_;
};

}  // namespace

std::optional<bool> constant_test(const Expr& condition, const Symbols& symbols) {
    if (condition.kind == Expr::Kind::invert) {
        // `!a = 4` is `a = 4`.
        const Expr& operand = condition.operands[0];
        if (operand.kind == Expr::Kind::binary && !operand.is_bracketed) return std::nullopt;
        const std::optional<bool> truth = constant_test(operand, symbols);
        return truth ? std::optional(!*truth) : truth;
    }
    if (condition.is_binary(Operator::both) || condition.is_binary(Operator::either)) {
        const bool deciding = condition.op == Operator::either;
        const std::optional<bool> first = constant_test(condition.operands[0], symbols);
        const std::optional<bool> second = constant_test(condition.operands[1], symbols);
        if (first == deciding || second == deciding) return deciding;
        return first && second ? first : std::nullopt;
    }
    if (condition.kind == Expr::Kind::binary && is_comparison(condition.op)) {
        return compare_constants(condition.op, constant_byte(condition.operands[0], symbols),
                                 constant_byte(condition.operands[1], symbols));
    }
    return compare_constants(Operator::not_equal, constant_byte(condition, symbols), 0);
}

bool is_action(const Statement& statement, const Analysis& analysis) {
    if (const auto* simple = statement.as<ast::Simple>()) return simple->action != ast::Action::vblank;
    if (const auto* extension = std::get_if<ast::Extension>(&statement.content)) return extension->node->is_action();
    if (const auto* end = statement.as<ast::BlockEnd>()) return end->kind < ast::BlockKind::sub;
    if (const auto block = analysis.assembly_blocks.find(&statement); block != analysis.assembly_blocks.end()) {
        return std::ranges::all_of(block->second.outlines, [](const auto& line) {
            using enum assembler::Operation;
            return !line.has_label && (line.operation == instruction || line.operation == none);
        });
    }
    return is_any_of<ast::Assign, ast::Step, ast::If, ast::Jump, ast::OnJump, ast::Return, ast::For, ast::Picture,
                     ast::Playfield, ast::Command, ast::BlockStart, ast::BlockArm, ast::Exit, ast::Call,
                     ast::ActorCommand>(statement);
}

void add_names(const Statement& statement, WordSet& names) {
    for_each_expression(statement, [&](const Expr& expr, ExprRole /*role*/) { add_names_in(expr, names); });
    for_each_destination(statement, [&](const ast::Destination& to) { names.insert(to.label.text); });
}

std::optional<std::set<const Statement*>> find_reached(const Analysis& analysis, ConstantTests tests) {
    return ReachFinder(analysis, tests).find();
}

}  // namespace woodgrain::compiler
