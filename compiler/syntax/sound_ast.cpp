#include "compiler/syntax/sound_ast.h"

namespace woodgrain::compiler::ast {

void Sound::for_each_expression(const ExprVisitor& visit) {
    if (priority) visit(*priority, ExprRole::constant);
    for (Row& row : rows) {
        for (Expr* value : {&row.tone, &row.pitch, &row.volume}) visit(*value, ExprRole::constant);
        if (row.frames) visit(*row.frames, ExprRole::constant);
    }
}

void Instrument::for_each_expression(const ExprVisitor& visit) {
    if (tone) visit(*tone, ExprRole::constant);
    for (Expr& volume : volumes) visit(volume, ExprRole::constant);
}

void Music::for_each_expression(const ExprVisitor& visit) {
    if (tempo) visit(*tempo, ExprRole::constant);
    for (Passage& passage : passages) visit(passage.voice, ExprRole::constant);
}

}  // namespace woodgrain::compiler::ast
