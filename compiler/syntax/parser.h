// Reads a program line by line. A mistake spoils only its line, so one run finds several.
#pragma once

#include <functional>

#include "compiler/syntax/line_source.h"

namespace woodgrain::compiler {

struct ParsedProgram {
    Statements statements;
    std::vector<Slip> slips;
    WordUses uses;
    // What faulty lines may have meant to declare, and `for` if one had that. Their absence is no second mistake.
    std::unordered_set<std::string> lost_words;
};

// `known_names` are the kernels' variables and registers.
ParsedProgram parse_program(const SourceFile& file, const std::unordered_set<std::string>& known_names,
                            Diagnostics& diagnostics);

class Parser {
public:
    static constexpr int most_ifs = 200;  // on one line
    static constexpr int most_lines = 200'000;
    static constexpr std::size_t longest_line = 100'000;

    Parser(const SourceFile& file, const std::unordered_set<std::string>& known_names, Diagnostics& diagnostics);

    ParsedProgram parse();

private:
    using Content = decltype(Statement::content);

    // parser.cpp: lines, labels and conditions
    void parse_lines(Statements& out);
    void parse_line(const SourceLine& line, Statements& out);
    void note_lost_words(const SourceLine& line);
    bool parse_label(Cursor& cursor, Statements& out);
    void parse_statements(Cursor& cursor, Statements& out, bool stops_at_if);
    ast::If parse_if(Cursor& cursor);
    Statements parse_branch(Cursor& cursor, bool stops_at_if);
    bool starts_keyword(const Cursor& cursor, std::string_view keyword) const;
    bool is_stray_name(const Cursor& cursor) const;
    bool starts_label(const Cursor& cursor) const;

    // parse_statement.cpp
    void parse_statement(Cursor& cursor, Statements& out);
    std::optional<Content> parse_flow(Cursor& cursor, const std::string& keyword);
    std::optional<Content> parse_declaration(Cursor& cursor, const std::string& keyword);
    Content parse_assignment(Cursor& cursor, bool is_decimal);
    ast::Destination parse_destination(Cursor& cursor);
    void parse_macro_call(Cursor& cursor, Span start, Statements& out);

    // parse_blocks.cpp: statements that run on to an `end`
    static bool starts_picture(const Cursor& cursor);
    Content parse_picture(Cursor& cursor);
    ast::Playfield parse_playfield(Cursor& cursor, const Word& header);
    ast::Data parse_data(Cursor& cursor, bool is_stream);
    ast::Assembly parse_assembly(Span header);
    // In batari Basic, a picture's blank line or `;` comment line is a row of 0, and games' positions allow for it.
    enum class BlankLine { skipped, zero };
    std::vector<Expr> parse_rows(const Word& header, BlankLine blank_line = BlankLine::skipped);
    void skip_rows();
    bool looks_like_code(const SourceLine& line) const;
    [[noreturn]] void refuse_endless(const Word& header);
    void report_missing_end(const Word& header, const std::optional<SourceLine>& line);

    // parse_animation.cpp
    static bool starts_animation(const Cursor& cursor);
    Content parse_animation(Cursor& cursor);
    ast::Sheet parse_sheet(Cursor& cursor);
    ast::Animation parse_animation_declaration(Cursor& cursor);
    void parse_animation_block(const Word& header, const std::function<void(Cursor&)>& parse_line,
                               const std::function<void()>& note_blank_line);

    LineSource lines_;
    const std::unordered_set<std::string>& known_names_;
    Diagnostics& diagnostics_;
    std::vector<Slip> slips_;
    std::unordered_set<std::string> lost_words_;
    bool is_cut_short_ = false;
    int ifs_on_line_ = 0;
};

}  // namespace woodgrain::compiler
