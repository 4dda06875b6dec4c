// The animation language as it was written. Numbers are still expressions, since they may name constants.
#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "compiler/syntax/expr.h"

namespace woodgrain::compiler::ast {

struct Sheet {
    struct Row {
        int pixels = 0;  // the leftmost in bit 7
        std::optional<Expr> colour;
        Span span;
    };
    struct Grid {
        Expr rows;
        Expr columns;
        std::optional<Expr> count;
    };

    Word name;
    std::vector<std::vector<Row>> pictures;
    std::optional<Word> file;
    std::optional<Grid> grid;  // a file without one is Aseprite's own, or its export
    std::optional<Expr> scale;
    bool is_whole = true;  // no row was lost to a mistake
};

struct Offset {
    Expr across;
    Expr down;
};

// What both `animation` and `play` can ask for.
struct PassOptions {
    bool loops = false;
    std::optional<Expr> times;
    bool bounces = false;
    bool reverses = false;
};

struct Animation {
    struct Part {
        Offset place;
        std::optional<Expr> plus;
        bool flips_x = false;
        bool flips_y = false;
        Span span;
    };
    struct Steps {
        Expr first;
        std::optional<Expr> last;
        std::optional<Offset> move;
        std::optional<Expr> speed;
        std::vector<Word> marks;
    };

    Word name;
    Word sheet;
    std::optional<Expr> speed;
    std::optional<Expr> rate;
    PassOptions passes;
    std::optional<Expr> hold;
    std::optional<Word> then;
    std::vector<Part> parts;
    std::vector<Steps> steps;
    bool is_whole = true;  // no line was lost to a mistake
};

// animations "file.json" of SHEET [part …]…
struct StatesFile {
    Word file;
    Word sheet;
    std::vector<Animation::Part> parts;  // of every state
};

struct Actor {
    Word name;
    std::vector<Word> sprites;
    std::vector<Expr> variables;
};

struct When {
    Word actor;
    Word event;
    Destination handler;
};

// These run no code.
struct AnimationDeclaration {
    using Content = std::variant<Sheet, Animation, StatesFile, Actor, When>;

    template <typename Kind>
    explicit AnimationDeclaration(Kind declaration) : content(std::make_unique<Content>(std::move(declaration))) {}

    std::unique_ptr<Content> content;  // apart, or every statement would be as large
};

struct ActorCommand {
    enum class Kind { play, stop, pause, resume, animate };

    Kind kind = Kind::animate;
    std::optional<Word> actor;  // `animate` may have none
    // The rest belong to `play`.
    Expr animation;
    bool restarts = false;
    PassOptions passes;
    std::optional<Expr> from;

    bool has_options() const { return passes.loops || passes.times || passes.bounces || passes.reverses || from; }
};

}  // namespace woodgrain::compiler::ast
