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
    struct Box {
        Offset corner;
        Offset size;
    };
    struct Steps {
        Expr first;
        std::optional<Expr> last;
        std::optional<Offset> move;
        std::optional<Expr> speed;
        std::vector<Word> marks;
        std::optional<Box> box;
        std::optional<Word> sound;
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
    std::optional<Expr> count;  // of an array
    std::vector<Word> sprites;  // with ranges written out
    std::optional<Expr> scale;
    std::vector<Expr> variables;
    bool is_whole = true;  // nothing after its name was lost to a mistake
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
    enum class Kind { play, stop, pause, resume, hide, show, animate };

    Kind kind = Kind::animate;
    std::optional<Word> actor;    // `animate` may have none
    std::unique_ptr<Expr> index;  // into an array; this and the last three are apart to keep statements small
    // The rest belong to `play`.
    Expr animation;
    bool restarts = false;
    PassOptions passes;
    std::optional<Expr> from;
    bool plays_once = false;
    std::unique_ptr<Expr> hold;
    std::unique_ptr<Expr> then;
    std::unique_ptr<Expr> speed;

    bool sets_passes() const { return passes.loops || passes.times || plays_once; }
    bool replaces_declared() const { return hold || then || speed; }
    bool has_options() const {
        return sets_passes() || replaces_declared() || passes.bounces || passes.reverses || from;
    }
};

}  // namespace woodgrain::compiler::ast
