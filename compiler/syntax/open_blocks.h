// The blocks that are open at a line. A block that is unclosed or crossed is reported where it opened, and then closed,
// so that later stages see only pairs and one mistake gives one error.
#pragma once

#include <string_view>

#include "compiler/syntax/ast.h"
#include "support/diagnostics.h"

namespace woodgrain::compiler {

// The words that open and close it, as in "while" and "wend".
std::string_view opening_word(ast::BlockKind kind);
std::string_view closing_word(ast::BlockKind kind);

class OpenBlocks {
public:
    static constexpr std::size_t deepest = 200;

    struct Block {
        ast::BlockKind kind = ast::BlockKind::if_block;
        Span span;
        int macro_depth = 0;
        Span last_arm;  // `else` or `case else`
        bool has_arm = false;
    };

    explicit OpenBlocks(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    bool has(ast::BlockKind kind) const;
    // The innermost, unless only `for` loops are open.
    const Block* innermost() const;
    bool is_in_macro() const { return macro_depth_ > 0; }
    bool awaits_case() const;
    // Then nobody can tell which lines were meant to be in it.
    bool has_lost_routine() const { return has_lost_routine_; }

    // Throws InputError past the limit.
    void open(ast::BlockKind kind, Span where);
    // The innermost block of this kind, to which `word` belongs, having closed those within it. If there is none, this
    // throws InputError, or gives null where an earlier error explains it.
    Block* reach(ast::BlockKind kind, Span word, Statements& out, std::string_view hint = {});
    void close(Span where, Statements& out);
    void close_for(Span next);
    // At the end of the program or of a macro, or at a line that no block may hold.
    void close_all(Span cause, Statements& out);

    // A macro's blocks are its own.
    void enter_macro() { ++macro_depth_; }
    void leave_macro(Statements& out);
    // A line with a mistake may have been meant to open or close one.
    void excuse_one() { ++excuses_; }
    void excuse_all() { excuses_ += static_cast<int>(deepest); }

private:
    bool take_excuse();
    void abandon(Span cause, Statements& out);

    Diagnostics& diagnostics_;
    std::vector<Block> open_;
    std::vector<ast::BlockKind> abandoned_;  // whose last lines may still come
    int macro_depth_ = 0;
    int excuses_ = 0;
    bool has_lost_routine_ = false;
};

}  // namespace woodgrain::compiler
