// Sounds, instruments and tunes as they were written. Numbers are still expressions, since they may name constants.
#pragma once

#include <optional>
#include <vector>

#include "compiler/syntax/extension_ast.h"

namespace woodgrain::compiler::ast {

struct Sound final : Extension::Node {
    struct Row {
        Expr tone;
        Expr pitch;
        Expr volume;
        std::optional<Expr> frames;
    };

    void for_each_expression(const ExprVisitor& visit) override;

    Word name;
    std::optional<Expr> priority;
    std::vector<Row> rows;
    bool is_whole = true;  // nothing was lost to a mistake
};

struct Instrument final : Extension::Node {
    void for_each_expression(const ExprVisitor& visit) override;

    Word name;
    std::optional<Expr> tone;
    std::vector<Expr> volumes;
};

struct Music final : Extension::Node {
    struct Note {
        Word name;               // without its length
        std::optional<int> key;  // in semitones above A4; none for a rest
        double crotchets = 0;
    };
    // A `voice` line, and the notes up to the next.
    struct Passage {
        Expr voice;
        Word instrument;
        std::vector<Note> notes;
    };

    void for_each_expression(const ExprVisitor& visit) override;

    Word name;
    std::optional<Word> file;
    std::optional<Expr> tempo;
    bool loops = false;
    std::vector<Passage> passages;
    bool is_whole = true;
};

// `play` or `stop` of a sound or a tune.
struct SoundCommand final : Extension::Node {
    bool is_action() const override { return true; }

    Word name;
    bool is_play = true;
};

}  // namespace woodgrain::compiler::ast
