// Hands the parser one line at a time, with defs and the arguments of macros pasted in.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "compiler/syntax/cursor.h"

namespace woodgrain::compiler {

struct SourceLine {
    std::string_view text;  // without block comments
    Span span;

    // The text before any `;` comment, without the spaces round it.
    std::string_view content() const;
    bool is_end() const;
};

// How the program's lines use words, whatever the statement.
struct WordUses {
    std::unordered_set<std::string> all;
    std::unordered_set<std::string> indexed;              // before a `[`
    std::unordered_set<std::string> pointed;              // after `<`, `>` or `(`, where a table gives its address
    std::vector<std::pair<std::string, Token>> elements;  // before `[word]`, with that word
};

class LineSource {
public:
    static constexpr int deepest_macro = 32;
    static constexpr std::size_t most_tokens = 2'000'000;  // with everything pasted in

    // `known_names` are the kernels' names, into which no def is pasted.
    LineSource(const SourceFile& file, const std::unordered_set<std::string>& known_names);

    // Nothing at the end of the file, or of the macro being pasted.
    std::optional<SourceLine> next();
    void put_back() { --frames_.back().next_line; }
    Cursor read(const SourceLine& line);
    // For a row of a table, where a def stands only for a whole word.
    Cursor read_row(const SourceLine& line);
    Word assembly(const SourceLine& line) const;
    WordUses take_uses() { return std::move(uses_); }
    bool is_exhausted() const { return token_count_ > most_tokens; }
    // Whether a label or a declaration anywhere has just this spelling.
    bool is_declared(const std::string& word) const { return declared_.contains(word); }
    bool has_label(const std::string& word) const { return labels_.contains(word); }
    bool is_constant(const std::string& word) const { return constants_.contains(word) || defs_.contains(word); }

    void define(const Word& name, Tokens text);

    // Takes the lines up to the macro's `end` as its body. False if it has none.
    bool record_macro(const Word& name, std::vector<std::string> parameters);
    bool has_macro(const std::string& name) const { return macros_.contains(name); }
    // Until leave_macro(), lines come from its body.
    void enter_macro(const Word& name, std::vector<Tokens> arguments);
    void leave_macro() { frames_.pop_back(); }
    // Each call of a macro has its own labels.
    std::string label_name(const std::string& written) const;

private:
    struct Macro {
        int first_line = 0;
        int end_line = 0;
        std::vector<std::string> parameters;
        std::unordered_set<std::string> labels;
    };
    struct Frame {
        int next_line = 1;
        int end_line = 0;
        const Macro* macro = nullptr;
        std::vector<Tokens> arguments;
        int call_number = 0;
    };

    void note_declarations(const SourceLine& line);
    SourceLine line_at(int number) const;
    Cursor read_tokens(const SourceLine& line);
    void note_uses(const Tokens& tokens);
    void count_tokens(std::size_t count, Span where);
    Tokens paste_arguments(Tokens tokens) const;
    void paste_defs(Token token, Tokens& out, std::vector<std::string_view>& active);
    const Tokens* argument_named(std::string_view name) const;
    std::string argument_as_assembly(const Tokens& argument, bool marks_constants) const;

    const SourceFile& file_;
    std::string text_;
    const std::unordered_set<std::string>& known_names_;
    std::unordered_set<std::string> declared_;
    std::unordered_set<std::string> labels_;
    std::unordered_set<std::string> actors_;
    std::unordered_set<std::string> constants_;
    std::unordered_map<std::string, Tokens> defs_;
    std::vector<std::string> def_order_;
    std::unordered_map<std::string, Macro> macros_;
    std::vector<Frame> frames_;
    bool pastes_within_words_ = true;
    WordUses uses_;
    int macro_calls_ = 0;
    std::size_t token_count_ = 0;
};

}  // namespace woodgrain::compiler
