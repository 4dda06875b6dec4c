#include "compiler/syntax/text_ast.h"

namespace woodgrain::compiler::ast {
namespace {

void visit_writing(Writing& writing, const ExprVisitor& visit) {
    for (Expr& part : writing.parts) {
        if (part.kind != Expr::Kind::string) visit(part, ExprRole::read);
    }
    if (writing.colour) visit(*writing.colour, ExprRole::read);
}

}  // namespace

void Screen::for_each_expression(const ExprVisitor& visit) {
    if (colour) visit(*colour, ExprRole::read);
    for (auto& item : items) {
        if (auto* writing = std::get_if<Writing>(&item)) visit_writing(*writing, visit);
        if (auto* gap = std::get_if<Gap>(&item)) visit(gap->lines, ExprRole::constant);
        auto* image = std::get_if<Image>(&item);
        if (image == nullptr) continue;
        if (image->number) visit(*image->number, ExprRole::read);
        if (image->scale) visit(*image->scale, ExprRole::constant);
        if (image->colour) visit(*image->colour, ExprRole::read);
    }
}

void DrawScreen::for_each_expression(const ExprVisitor& visit) {
    for (Expr& input : inputs) visit(input, ExprRole::read);
}

void Print::for_each_expression(const ExprVisitor& visit) {
    if (writing) visit_writing(*writing, visit);
}

}  // namespace woodgrain::compiler::ast
