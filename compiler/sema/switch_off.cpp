#include "compiler/sema/switch_off.h"

#include <algorithm>

#include "compiler/sema/reached_statements.h"

namespace woodgrain::compiler {
namespace {

// Without these, one routine would seem to run on into the next. The optimiser drops them.
bool ends_flow(const Statement& statement) {
    const auto* jump = statement.as<ast::Jump>();
    const auto* leave = statement.as<ast::Return>();
    return (jump != nullptr && !jump->is_call) || (leave != nullptr && !leave->value);
}

class CodeSwitch {
public:
    explicit CodeSwitch(Analysis& analysis) : analysis_(analysis) {}

    // Code that could never run anyway is left alone: its author may count on where it lies.
    void switch_off() {
        bool has_constant_test = false;
        for_each_test([&](const Expr& test) {
            has_constant_test = has_constant_test || constant_test(test, analysis_.symbols).has_value();
        });
        if (!has_constant_test) return;
        const auto as_written = find_reached(analysis_, ConstantTests::go_either_way);
        const WordSet named_before = names_in_use();
        for_each_test([&](Expr& test) { shorten(test); });
        const auto reached = find_reached(analysis_, ConstantTests::decide);
        if (!as_written || !reached) return;
        std::ranges::set_difference(*as_written, *reached, std::inserter(off_, off_.end()), std::less<>());
        const bool had_assembly_blocks = !analysis_.assembly_blocks.empty();
        remove_actions(analysis_.syntax);
        if (had_assembly_blocks && analysis_.assembly_blocks.empty()) forget_assembly();
        remove_declarations(named_before);
    }

private:
    template <typename Visit>
    void for_each_test(const Visit& visit) {
        for_each_statement(analysis_.syntax, [&](Statement& statement) {
            if (auto* choice = std::get_if<ast::If>(&statement.content)) {
                for (ast::If::Clause& clause : choice->clauses) visit(clause.condition);
            }
            auto* start = std::get_if<ast::BlockStart>(&statement.content);
            if (start != nullptr && start->value) visit(*start->value);
            auto* arm = std::get_if<ast::BlockArm>(&statement.content);
            if (arm != nullptr && arm->condition) visit(*arm->condition);
        });
    }

    // Nothing after `debug &&` is worked out.
    void shorten(Expr& test) {
        while (test.is_binary(Operator::both) && constant_test(test.operands[0], analysis_.symbols) == false) {
            analysis_.switched_off.push_back(test.span);
            Expr first = std::move(test.operands[0]);
            test = std::move(first);
        }
    }

    WordSet names_in_use() const {
        WordSet names = analysis_.assembly_words;
        for_each_statement(analysis_.syntax, [&](const Statement& statement) { add_names(statement, names); });
        return names;
    }

    // True if nothing is left of them.
    bool remove_actions(Statements& statements) {
        bool is_empty = true;
        for (Statement& statement : statements) {
            bool is_bare = true;
            if (auto* choice = std::get_if<ast::If>(&statement.content)) {
                for (ast::If::Clause& clause : choice->clauses) is_bare = remove_actions(clause.body) && is_bare;
                for (Statements& body : choice->elses) is_bare = remove_actions(body) && is_bare;
            }
            const bool stays = &statements == &analysis_.syntax && ends_flow(statement);
            if (stays || !is_bare || !off_.contains(&statement) || !is_action(statement, analysis_)) {
                is_empty = false;
                continue;
            }
            analysis_.switched_off.push_back(statement.span);
            analysis_.assembly_blocks.erase(&statement);
            statement.content = ast::SwitchedOff{};
        }
        return is_empty;
    }

    // Any assembly at all keeps the whole kernel, and the variables that it names.
    void forget_assembly() {
        const Runtime& runtime = analysis_.runtime;
        const auto is_stock = [](const AssemblyFile& file) { return file.is_stock; };
        if (!std::ranges::all_of(runtime.headers, is_stock) || !std::ranges::all_of(runtime.libraries, is_stock) ||
            !runtime.modules.empty() || runtime.footer)
            return;
        analysis_.has_assembly = false;
        analysis_.has_assembly_code = false;
        analysis_.assembly_words.clear();
        analysis_.assembly_stores.clear();
    }

    void remove_declarations(const WordSet& named_before) {
        const WordSet named = names_in_use();
        for_each_statement(analysis_.syntax, [&](Statement& statement) {
            const bool is_off = off_.contains(&statement);
            if (const auto* data = statement.as<ast::Data>()) {
                const std::string& name = data->name.text;
                // With `noinlinedata`, programs read on from one table into the next.
                const bool may_go =
                    data->pointer ? is_off && !named.contains(name + "_begin")
                                  : (is_off || named_before.contains(name)) && !analysis_.target.data_is_out_of_line;
                if (may_go && !named.contains(name)) statement.content = ast::SwitchedOff{};
            }
            const auto* var = statement.as<ast::Var>();
            if (var == nullptr || !is_off || named.contains(var->name.text)) return;
            const auto is_its_own = [&](const DeclaredVar& declared) { return declared.declaration == var; };
            std::erase_if(analysis_.scopes.globals, is_its_own);
            for (auto& [name, routine] : analysis_.scopes.routines) std::erase_if(routine.frame.variables, is_its_own);
            statement.content = ast::SwitchedOff{};
        });
    }

    Analysis& analysis_;
    std::set<const Statement*> off_;
};

}  // namespace

void switch_off_code(Analysis& analysis) {
    if (!analysis.messages.has_errors()) CodeSwitch(analysis).switch_off();
}

}  // namespace woodgrain::compiler
