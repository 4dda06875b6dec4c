// The program as it was written, with defs and macros pasted in. Names are still only text.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "compiler/syntax/animation_ast.h"
#include "compiler/syntax/expr.h"
#include "compiler/syntax/extension_ast.h"
#include "compiler/syntax/structure_ast.h"

namespace woodgrain::compiler {

struct Statement;
using Statements = std::vector<Statement>;

namespace ast {

struct Label {
    Word name;
};

struct Assign {
    Expr target;
    Expr value;
    bool is_decimal = false;
};

// name++ and name--
struct Step {
    Expr target;
    bool is_up = true;
};

// `if a then x : if b then y else z` has two clauses. The last `else` runs when any clause before it fails.
struct If {
    struct Clause {
        Expr condition;
        Statements body;
    };
    std::vector<Clause> clauses;
    std::vector<Statements> elses;  // the first belongs to the last clause
};

struct Jump {
    Destination to;
    bool is_call = false;
};

struct OnJump {
    Expr selector;
    std::vector<Destination> choices;
    bool is_call = false;
};

enum class ReturnTo { any_bank, this_bank, other_bank };

struct Return {
    std::optional<Expr> value;
    ReturnTo to = ReturnTo::any_bank;
};

struct For {
    Expr counter;
    Expr start;
    Expr limit;
    std::optional<Expr> step;
    bool ends_line = false;  // decides what a loop down to 0 leaves in its counter
};

enum class Action { next, pop, reboot, drawscreen, rerand, vblank };

struct Simple {
    Action action;
    Word counter;  // that a `next` names, if any
};

struct Bank {
    int number = 1;
};

// dim and const
struct Define {
    Word name;
    Expr value;
    bool is_constant = false;
    std::optional<Expr> fraction;  // the `b` of `dim x = a.b`
};

struct AutodimRange {
    Expr first;
    Expr last;
};

struct Autodim {
    Word type;
    Word name;
    std::optional<Expr> count;
};

struct Set {
    Word setting;
    std::vector<Word> values;
};

struct Include {
    enum class Kind { module, in_place, list };  // include, inline, includesfile
    Kind kind = Kind::module;
    Word file;
};

struct Data {
    Word name;
    std::vector<Expr> entries;
    std::optional<Expr> pointer;  // of an sdata
};

struct Assembly {
    std::vector<TextLine> lines;
};

// callmacro of a name that no BASIC macro has.
struct AssemblyMacro {
    Word name;
    std::vector<Expr> arguments;
};

struct Function {
    Word name;
};

// A block of one byte a row, such as `player0:` or `pfcolors:`.
struct Picture {
    enum class Kind {
        player,
        player_colours,
        lives,
        playfield_colours,
        playfield_heights,
        background_colours,
        score_colours
    };
    Kind kind = Kind::player;
    Word header;  // without its colon
    int first_player = 0;
    int last_player = 0;
    std::vector<Expr> rows;
};

struct Playfield {
    std::vector<TextLine> rows;  // of '.' and 'X'
};

// A statement that the kernel gives its meaning.
struct Command {
    enum class Kind { pfpixel, pfhline, pfvline, pfclear, pfscroll, push, pull, stack };
    enum class Ink { on, off, flip };
    Kind kind = Kind::pfpixel;
    Word name;
    std::vector<Expr> arguments;  // pfscroll's direction is a name, and the range a-d a subtraction
    Ink ink = Ink::on;
};

}  // namespace ast

struct Statement {
    Span span;
    std::variant<ast::Label, ast::Assign, ast::Step, ast::If, ast::Jump, ast::OnJump, ast::Return, ast::For,
                 ast::Simple, ast::Bank, ast::Define, ast::AutodimRange, ast::Autodim, ast::Set, ast::Include,
                 ast::Data, ast::Assembly, ast::AssemblyMacro, ast::Function, ast::Picture, ast::Playfield,
                 ast::Command, ast::Var, ast::BlockStart, ast::BlockArm, ast::BlockEnd, ast::Exit, ast::Routine,
                 ast::Call, ast::SwitchedOff, ast::AnimationDeclaration, ast::ActorCommand, ast::Extension>
        content;

    template <typename Kind>
    const Kind* as() const {
        if constexpr (std::derived_from<Kind, ast::Extension::Node>) {
            const auto* extension = std::get_if<ast::Extension>(&content);
            return extension != nullptr ? dynamic_cast<const Kind*>(extension->node.get()) : nullptr;
        } else {
            return std::get_if<Kind>(&content);
        }
    }
};

// Visits every statement in the order of the text, those within an `if` too.
template <typename Body, typename Visit>
requires std::same_as<const Body, const Statements>
void for_each_statement(Body& statements, const Visit& visit) {
    for (auto& statement : statements) {
        visit(statement);
        auto* choice = std::get_if<ast::If>(&statement.content);
        if (choice == nullptr) continue;
        for (auto& clause : choice->clauses) for_each_statement(clause.body, visit);
        for (auto& body : choice->elses) for_each_statement(body, visit);
    }
}

}  // namespace woodgrain::compiler
