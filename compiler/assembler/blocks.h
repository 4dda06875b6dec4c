// Conditional assembly and loops. Like DASM, it carries on past unbalanced blocks, which published sources have.
#pragma once

#include "compiler/assembler/definitions.h"

namespace woodgrain::assembler {

class Blocks {
public:
    Blocks(Workspace& work, Evaluator& evaluator, Definitions& definitions)
        : work_(work), cursor_(work.cursor), evaluator_(evaluator), definitions_(definitions) {}

    void open_if(Statement& statement);
    void open_ifconst(Statement& statement);
    void switch_branch(const Statement& statement);
    void close_if(const Statement& statement);
    void open_repeat(Statement& statement);
    void close_repeat(const Statement& statement);

    // Closes the blocks that the current file or macro opened.
    enum class Exit : std::uint8_t { at_end, early };
    void leave_frame(Exit exit);

private:
    void open(Condition::State state);
    bool close();
    void warn_of_stray(const Statement& statement, std::string_view opener);

    Workspace& work_;
    Cursor& cursor_;
    Evaluator& evaluator_;
    Definitions& definitions_;
};

}  // namespace woodgrain::assembler
