// What a glance over the whole program tells before it is parsed. No word is reserved, so what a line means can depend
// on names further down.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "compiler/syntax/program_text.h"

namespace woodgrain::compiler {

struct Macro {
    Word name;
    int header_line = 0;
    int end_line = 0;  // 0 if it has no `end`
    std::vector<std::string> parameters;
    std::unordered_set<std::string> labels;
};

class Outline {
public:
    // Throws InputError if the text has too many tokens.
    explicit Outline(const ProgramText& text);

    // Whether a label or a declaration has just this spelling.
    bool is_declared(const std::string& word) const { return has_label(word) || declarations_.contains(word); }
    // Whether `keyword`, such as "const", declares it.
    bool is_declared_by(std::string_view keyword, const std::string& word) const;
    bool is_constant(const std::string& word) const {
        return is_declared_by("const", word) || is_declared_by("animation", word) || is_declared_by("def", word);
    }
    // Whether some statement opens with `keyword`, in lower case, and then this name, or any name. Unlike
    // is_declared_by(), this knows every keyword, and lets a name have several: `sound jump` and `animation jump`.
    bool has_statement(const std::string& keyword, const std::string& name) const;
    bool has_statement(const std::string& keyword) const { return names_after_.contains(keyword); }
    bool has_label(const std::string& word) const { return labels_.contains(word); }
    bool is_jumped_to(const std::string& word) const { return destinations_.contains(word); }
    // Whether this is `end`, `then` or `else` with capitals, and the program has a label or a variable spelt so.
    bool takes_keyword(const std::string& word) const;

    // A macro's name may be in any case.
    const Macro* find_macro(std::string_view name) const;
    const std::map<int, Macro>& macros() const { return macros_; }  // by their first lines
    const Macro* macro_on_line(int line) const;

private:
    void note_names(const Tokens& tokens);
    void note_variables(const Tokens& tokens);
    void note_openings(const Tokens& tokens);
    void note_destinations(const Tokens& tokens);
    void note_macros(const SourceLine& line, int number, const Tokens& tokens);

    std::unordered_map<std::string, std::string_view> declarations_;  // with the keyword of each
    std::unordered_map<std::string, std::string_view> variables_;     // these give way, since `var` may be a label
    std::unordered_set<std::string> labels_;
    std::unordered_set<std::string> destinations_;
    std::unordered_map<std::string, std::unordered_set<std::string>> names_after_;  // by a statement's first word
    std::map<int, Macro> macros_;
    std::unordered_map<std::string, int> macro_lines_;
    Macro* open_macro_ = nullptr;
    bool is_in_block_ = false;
};

// `end if`, `end sub` and the like.
bool ends_structure(const SourceLine& line);

// Whether the lines that follow, up to an `end`, belong to this one.
bool opens_block(const Tokens& tokens);

// `extra0:` is batari Basic's other way to write `macro extra0`.
bool is_extra_block(const Token& name, const Token& next);

}  // namespace woodgrain::compiler
