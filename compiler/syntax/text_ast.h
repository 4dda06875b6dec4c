// Screens and lines of text as they were written.
#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "compiler/syntax/extension_ast.h"

namespace woodgrain::compiler::ast {

// The parts of a `text` or a `print`: strings and values.
struct Writing {
    Span span;
    std::vector<Expr> parts;
    std::optional<Expr> colour;
};

struct Screen final : Extension::Node {
    struct Image {
        Word source;                 // a file, or a sheet
        std::optional<Expr> number;  // of the sheet's picture
        std::optional<Expr> scale;
        std::optional<Expr> colour;
    };
    struct Gap {
        Expr lines;
    };

    void for_each_expression(const ExprVisitor& visit) override;

    Word name;
    std::optional<Expr> colour;
    std::vector<std::variant<Image, Gap, Writing>> items;
    bool is_whole = true;  // nothing was lost to a mistake
};

struct DrawScreen final : Extension::Node {
    void for_each_expression(const ExprVisitor& visit) override;
    bool is_action() const override { return true; }

    Word name;
    // The screen's expressions are worked out here, so they are copied in once their names are bound.
    std::vector<Expr> inputs;
};

struct Print final : Extension::Node {
    void for_each_expression(const ExprVisitor& visit) override;
    bool is_action() const override { return true; }

    std::optional<Writing> writing;  // none for `print score`
};

}  // namespace woodgrain::compiler::ast
