// The bound tree: statements whose names are symbols and whose expressions are checked values.
// It is all that code generation reads. Declarations are not in it, and nor is a statement with a mistake.
#pragma once

#include <bitset>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "compiler/ir/program.h"
#include "compiler/sema/value.h"
#include "compiler/syntax/ast.h"
#include "compiler/targets/assembly_files.h"

namespace woodgrain::compiler {
struct Context;
}

namespace woodgrain::compiler::bound {

struct Statement;
using Statements = std::vector<Statement>;

// A place is a load or an indexed value.
struct Assign {
    Value place;
    Value value;
};

struct AssignBit {
    Value place;
    Value mask;
    Value condition;
};

// To a word or an 8.8 variable. Both values are pairs.
struct AssignPair {
    Value place;
    Value value;
    int var_length = 0;  // how many elements it has, if it is a `var`
};

// `rand = …` where the cartridge makes the numbers.
struct Seed {
    Value value;
};

struct AddPoints {
    Value amount;  // a pair
    bool is_signed = false;
    bool is_added = true;
    int hundreds = 0;  // how often it is multiplied by 100
};

struct MultiplyScore {
    Value factor;
};

struct AssignScore {
    struct Term {
        Value digits;  // two, packed
        bool is_added = true;
    };

    bool adds_to_score = false;  // or else to 0
    int points = 0;              // the sum of the constant terms
    std::vector<Term> terms;
};

struct Step {
    Value place;
    bool is_up = true;
};

// As ast::If.
struct If {
    struct Clause {
        Value condition;
        Span span;
        Statements body;
    };

    std::vector<Clause> clauses;
    std::vector<Statements> elses;
};

struct Label {
    SymbolId label{};
};

// A place that a block's branches lead to.
enum class AnchorId : std::uint32_t {};

struct Anchor {
    AnchorId id{};
};

struct Branch {
    Value condition;
    AnchorId if_true{};
    AnchorId if_false{};
};

struct Select {
    struct Case {
        std::bitset<0x100> values;  // no two cases share one
        AnchorId to{};
    };

    Value selector;
    std::vector<Case> cases;
    AnchorId otherwise{};
};

// What one statement comes to.
struct Sequence {
    Statements steps;
};

// Stores one value in a row of bytes, or else a number in each.
struct Fill {
    Operand first;
    int count = 0;
    Value value;
    std::vector<Operand> numbers;
};

struct Function {
    SymbolId function{};
};

struct Jump {
    SymbolId label{};
    bool is_call = false;
};

struct OnJump {
    Value selector;
    std::vector<SymbolId> labels;
    bool is_call = false;
};

struct Return {
    std::optional<Value> value;
    ir::ReturnTo to = ir::ReturnTo::any_bank;
    bool ends_function = false;  // it is the `end` of one of batari Basic's, which gives 0
};

// It is not nested round its body, since `for` and `next` may stand in different `if`s.
struct For {
    Value counter;
    Value start;
    Value limit;
    std::optional<Value> step;
    bool ends_line = false;
};

struct Simple {
    ast::Action action;
};

struct StartBank {
    Bank bank{1};
};

struct Data {
    SymbolId table{};
    std::vector<Operand> bytes;
    std::optional<Operand> pointer;  // of an sdata
};

struct InlineAssembly {
    assembler::Summary assembly;
};

struct Picture {
    ast::Picture::Kind kind = ast::Picture::Kind::player;
    Word header;
    int first_player = 0;
    int last_player = 0;
    std::vector<Operand> rows;
};

// Unlike the rows of other blocks, these may be variables.
struct ScoreColours {
    std::vector<Value> rows;
};

struct Playfield {
    std::vector<TextLine> rows;  // of '.' and 'X'
};

// pfpixel, pfhline or pfvline.
struct Plot {
    ast::Command::Kind shape = ast::Command::Kind::pfpixel;
    ast::Command::Ink ink = ast::Command::Ink::on;
    std::vector<Value> arguments;  // the column, the row, and a line's end
};

struct ClearPlayfield {
    Value fill;
};

struct Scroll {
    std::string_view direction;  // one of the kernel's
};

struct ScrollTables {
    Value rows;
    Value first_table;
    Value last_table;
};

// `push` and `pull`.
struct Transfer {
    struct Item {
        Value first;
        int count = 0;  // of a range of variables; 0 for one value
    };

    std::vector<Item> items;
    bool is_push = true;
};

struct MoveStack {
    std::variant<int, Value> position;  // a constant may be 256
};

// A feature's statement, which it has checked, and knows how to turn into code.
struct Extension {
    std::function<void(Context&)> lower;
};

struct Statement {
    using Content = std::variant<Assign, AssignBit, AssignPair, Seed, AssignScore, AddPoints, MultiplyScore, Step, If,
                                 Label, Function, Jump, OnJump, Return, For, Simple, StartBank, Data, InlineAssembly,
                                 Picture, ScoreColours, Playfield, Plot, ClearPlayfield, Scroll, ScrollTables, Transfer,
                                 MoveStack, Anchor, Branch, Select, Sequence, Fill, Extension>;

    Span span;
    Content content;

    template <typename Kind>
    const Kind* as() const {
        return std::get_if<Kind>(&content);
    }
};

// Visits every statement in the order of the text, those within an `if` too.
template <typename Visit>
void for_each_statement(const Statements& statements, const Visit& visit) {
    for (const Statement& statement : statements) {
        visit(statement);
        const auto* choice = statement.as<If>();
        if (choice == nullptr) continue;
        for (const If::Clause& clause : choice->clauses) for_each_statement(clause.body, visit);
        for (const Statements& body : choice->elses) for_each_statement(body, visit);
    }
}

}  // namespace woodgrain::compiler::bound
