#include "compiler/syntax/parse_saves.h"

#include "compiler/syntax/parse_expression.h"

namespace woodgrain::compiler {
namespace {

// In `save x = 1`, `save` is a label. Without `set savekey`, this only chooses the better message.
bool starts_save_or_load(const Cursor& cursor, const Outline& outline) {
    const Token& first = cursor.peek();
    if ((!first.is_keyword("save") && !first.is_keyword("load")) || outline.find_macro(first.text) != nullptr)
        return false;
    if (!cursor.peek(1).is_word() || cursor.ends_statement(1)) return false;
    if (!outline.has_statement("set", "savekey") && outline.is_declared(first.text)) return false;
    for (std::size_t ahead = 2; !cursor.ends_statement(ahead); ++ahead) {
        if (cursor.peek(ahead).is("=")) return false;
    }
    return !outline.has_label(first.text) || cursor.ends_statement(2) || !cursor.peek(2).is_word();
}

// ("save" | "load") variable {"," variable}
ast::Extension parse_save_or_load(Cursor& cursor, const Outline& /*outline*/, const BlockReader& /*read_block*/) {
    auto statement = std::make_unique<ast::SaveOrLoad>();
    statement->is_save = cursor.take().is_keyword("save");
    do {
        if (cursor.ends_statement() || !cursor.peek().is_word()) cursor.fail_expecting("a variable");
        statement->variables.push_back(parse_place(cursor));
    } while (cursor.accept(","));
    if (!cursor.ends_statement()) cursor.fail_expecting("`,` or the end of the statement", "write `save best, level`");
    return {std::move(statement)};
}

}  // namespace

Grammar saves_grammar() { return {starts_save_or_load, parse_save_or_load}; }

}  // namespace woodgrain::compiler
