#include "compiler/sema/idle_ram.h"

#include <algorithm>

#include "compiler/syntax/walk.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

bool is_row_above(const Expr& expr, int row) { return expr.kind == Expr::Kind::number && expr.value < row; }

bool may_test_row(const Expr& expr, int row) {
    if (expr.kind == Expr::Kind::call && equals_ignoring_case(expr.text, "pfread") &&
        (expr.operands.size() != 2 || !is_row_above(expr.operands[1], row)))
        return true;
    return std::ranges::any_of(expr.operands, [&](const Expr& operand) { return may_test_row(operand, row); });
}

bool may_draw_on_row(const ast::Command& command, int row) {
    using enum ast::Command::Kind;
    if (command.kind != pfpixel && command.kind != pfhline && command.kind != pfvline) return true;
    const std::vector<Expr>& arguments = command.arguments;
    // A column past the edge lands in a later row.
    constexpr int columns = 32;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const bool is_row = i == 1 || (i == 2 && command.kind == pfvline);
        if (!is_row_above(arguments[i], is_row ? row : columns)) return true;
    }
    return false;
}

}  // namespace

std::vector<std::string> idle_status_bytes(const Analysis& program, const std::vector<std::string>& bar_bytes,
                                           const std::vector<std::string>& others) {
    // The program's own assembly is bound like BASIC, but the minikernels that we ship are not.
    bool has_lives = std::ranges::any_of(program.runtime.libraries, [](const AssemblyFile& file) {
        return file.is_stock && std::ranges::count(file.definitions, "minikernel", &assembler::Definition::name) > 0;
    });
    for_each_statement(program.syntax, [&](const Statement& statement) {
        const auto* picture = statement.as<ast::Picture>();
        has_lives = has_lives || (picture != nullptr && picture->kind == ast::Picture::Kind::lives);
    });
    if (has_lives) return {};
    std::vector<std::string> names = others;
    if (program.symbols.find("pfscore") == nullptr && !program.assembly_words.contains("pfscore"))
        names.insert(names.end(), bar_bytes.begin(), bar_bytes.end());
    return names;
}

bool may_reach_playfield_row(const Analysis& program, int row) {
    bool may_reach = false;
    for_each_statement(program.syntax, [&](const Statement& statement) {
        if (const auto* playfield = statement.as<ast::Playfield>()) may_reach |= std::ssize(playfield->rows) > row;
        if (const auto* command = statement.as<ast::Command>()) may_reach |= may_draw_on_row(*command, row);
        for_each_expression(statement, [&](const Expr& expr, ExprRole) { may_reach |= may_test_row(expr, row); });
    });
    return may_reach;
}

}  // namespace woodgrain::compiler
