// Reads a program line by line. A mistake spoils only its line, so one run finds several.
#pragma once

#include <functional>

#include "compiler/syntax/line_source.h"
#include "compiler/syntax/open_blocks.h"

namespace woodgrain::compiler {

struct ParsedProgram {
    Statements statements;
    std::vector<SyntaxWarning> warnings;
    std::vector<PastedName> defs;
    std::vector<PastedName> macros;
    bool is_cut_short = false;    // by a mistake that leaves the rest of the program in doubt
    bool uses_additions = false;  // blocks, routines or `var`, which batari Basic lacks
};

// `known_names` are the kernels' variables and registers.
ParsedProgram parse_program(ProgramFiles& files, const std::unordered_set<std::string>& known_names,
                            Diagnostics& diagnostics);

class Parser {
public:
    static constexpr int most_ifs = 200;  // on one line

    Parser(ProgramFiles& files, const std::unordered_set<std::string>& known_names, Diagnostics& diagnostics);

    ParsedProgram parse();

private:
    using Content = decltype(Statement::content);

    // parser.cpp: lines, labels and conditions
    void parse_lines(Statements& out);
    void parse_line(const SourceLine& line, Statements& out);
    bool starts_with_label(const Cursor& cursor) const;
    void parse_label(Cursor& cursor, Statements& out);
    void parse_statements(Cursor& cursor, Statements& out, bool stops_at_if);
    ast::If parse_if(Cursor& cursor);
    Statements parse_branch(Cursor& cursor, bool stops_at_if);
    bool is_bare_label(const Cursor& cursor) const;
    bool is_stray_name(const Cursor& cursor) const;

    // parse_statement.cpp: statements that run
    void parse_statement(Cursor& cursor, Statements& out);
    bool starts_assignment(const Cursor& cursor) const;
    std::optional<Content> parse_flow(Cursor& cursor, const std::string& keyword);
    Word parse_label_name(Cursor& cursor) const;
    ast::Destination parse_destination(Cursor& cursor) const;
    ast::OnJump parse_on(Cursor& cursor) const;

    // parse_declarations.cpp: names, settings, files and macros
    std::optional<Content> parse_declaration(Cursor& cursor, const std::string& keyword);
    void parse_def(Cursor& cursor);
    void skip_macro(Cursor& cursor);
    void parse_macro_call(Cursor& cursor, Statements& out);

    // parse_structure.cpp: blocks, routines and `var`
    std::string structure_word(const Cursor& cursor) const;
    bool is_structure_in_first_column(const Cursor& cursor) const;
    bool starts_block_if(const Cursor& cursor) const;
    void parse_structure(Cursor& cursor, const std::string& word, Statements& out);
    void parse_block_start(Cursor& cursor, const std::string& word, Span span, Statements& out);
    void open_block(ast::BlockKind kind, Span span);
    void parse_arm(Cursor& cursor, const std::string& word, Span span, Statements& out);
    void parse_block_end(Cursor& cursor, ast::BlockKind kind, Span span, Statements& out);
    ast::Exit parse_exit(Cursor& cursor) const;
    void parse_routine(Cursor& cursor, Span span, Statements& out);
    bool end_function(Span span, Statements& out);
    void fit_into_blocks(const Statement& statement);

    // parse_blocks.cpp: statements that run on to an `end`
    static bool starts_picture(const Cursor& cursor);
    Content parse_picture(Cursor& cursor);
    ast::Playfield parse_playfield(Cursor& cursor, const Word& header);
    ast::Data parse_data(Cursor& cursor, bool is_stream);
    void parse_assembly(Cursor& cursor, Statements& out);
    // In batari Basic, a picture's blank line or `;` comment line is a row of 0, and games' positions allow for it.
    enum class BlankLine { skipped, zero };
    std::vector<Expr> parse_rows(const Word& header, BlankLine blank_line);

    // block_ends.cpp: where a block stops, with or without its `end`
    using LineTest = std::function<bool(const SourceLine&)>;
    std::vector<SourceLine> take_rows(const Word& header, const LineTest& is_surely_row);
    std::vector<SourceLine> take_assembly(const Word& header);
    bool rows_follow() const;
    void skip_rows();
    bool closes_block(const SourceLine& line);
    bool looks_like_code(const SourceLine& line) const;
    static bool looks_like_row(const SourceLine& line);
    [[noreturn]] void refuse_endless(const Word& header, std::string hint = {});
    void report_missing_end(const Word& header, const std::optional<SourceLine>& line);

    // stray_text.cpp: what is no statement, and what its author meant
    Cursor read_line(const SourceLine& line);
    bool pass_stray_line(const SourceLine& line, Statements& out);
    void pass_spare_end(const SourceLine& line, Statements& out);
    void recover_from(const SourceLine& line);
    bool acts_in_first_column(const Cursor& cursor) const;
    [[noreturn]] void refuse_statement(const Cursor& cursor) const;
    std::string hint_for_statement(const Cursor& cursor) const;
    static void finish_statement(Cursor& cursor, const Statement* statement);

    // parse_extension.cpp: statements that have a grammar in grammars.cpp
    bool starts_extension(const Cursor& cursor) const;
    bool is_extension_in_first_column(const Cursor& cursor) const;
    ast::Extension parse_extension(Cursor& cursor);
    bool parse_extension_block(const Word& header, const std::function<void(Cursor&)>& parse_line);

    // parse_animation.cpp
    static bool starts_animation(const Cursor& cursor);
    Content parse_animation(Cursor& cursor);
    ast::Sheet parse_sheet(Cursor& cursor);
    ast::Animation parse_animation_declaration(Cursor& cursor);
    // False if a line of it has a mistake.
    bool parse_animation_block(const Word& header, const std::function<void(Cursor&)>& parse_line,
                               const std::function<void()>& note_blank_line);

    LineSource lines_;
    const Outline& outline_ = lines_.outline();
    const std::unordered_set<std::string>& known_names_;
    Diagnostics& diagnostics_;
    std::vector<SyntaxWarning> warnings_;
    OpenBlocks blocks_{diagnostics_};
    int ifs_on_line_ = 0;
    int open_fors_ = 0;
    bool is_in_function_ = false;  // one without parameters, whose `end` may be missing
    bool follows_mistake_ = false;
    bool uses_additions_ = false;
    bool is_cut_short_ = false;
};

}  // namespace woodgrain::compiler
