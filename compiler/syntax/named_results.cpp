#include "compiler/syntax/named_results.h"

#include <algorithm>
#include <span>

namespace woodgrain::compiler {
namespace {

template <typename Visit>
void visit_body(std::span<Statement> body, const Visit& visit) {
    for (Statement& statement : body) {
        visit(statement);
        auto* choice = std::get_if<ast::If>(&statement.content);
        if (choice == nullptr) continue;
        for (ast::If::Clause& clause : choice->clauses) visit_body(clause.body, visit);
        for (Statements& otherwise : choice->elses) visit_body(otherwise, visit);
    }
}

bool assigns_result(const ast::Routine& header, std::span<Statement> body) {
    const std::string& name = header.name.text;
    const auto is_namesake = [&](const ast::Var& var) { return var.name.text == name; };
    bool is_assigned = false;
    bool is_declared = std::ranges::any_of(header.parameters, is_namesake);
    visit_body(body, [&](const Statement& statement) {
        const auto* assignment = statement.as<ast::Assign>();
        const auto* var = statement.as<ast::Var>();
        is_assigned = is_assigned || (assignment != nullptr && assignment->target.is_name(name));
        is_declared = is_declared || (var != nullptr && is_namesake(*var));
    });
    return is_assigned && !is_declared;
}

bool ends_function(const Statement& statement) {
    const auto* end = statement.as<ast::BlockEnd>();
    return end != nullptr && end->kind == ast::BlockKind::function;
}

bool leaves_without_value(const Statement& statement) {
    const auto* exit = statement.as<ast::Exit>();
    const auto* leave = statement.as<ast::Return>();
    return (exit != nullptr && exit->kind == ast::BlockKind::function) || (leave != nullptr && !leave->value);
}

}  // namespace

void name_results(Statements& program) {
    for (auto line = program.begin(); line != program.end(); ++line) {
        const auto* header = line->as<ast::Routine>();
        if (header == nullptr || !header->result || header->is_faulty) continue;
        const auto body = line + 2;  // past its label
        const auto end = std::find_if(body, program.end(), ends_function);
        if (end == program.end() || !assigns_result(*header, {body, end})) continue;
        const ast::Var result{.name = header->name, .type = *header->result};
        const auto give_result = [&](Span where) {
            return ast::Return{.value = Expr{.kind = Expr::Kind::name, .span = where, .text = result.name.text}};
        };
        visit_body({body, end}, [&](Statement& statement) {
            if (leaves_without_value(statement)) statement.content = give_result(statement.span);
        });
        const auto first = body - program.begin();
        // Where the function has returned already, nobody is to be told that this can never run.
        program.insert(end, {Span{}, give_result(result.name.span)});
        line = program.insert(program.begin() + first, {result.name.span, result});
    }
}

}  // namespace woodgrain::compiler
