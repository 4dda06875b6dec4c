// One reading of the source from top to bottom, through its includes and macros.
#pragma once

#include <map>
#include <string>

#include "compiler/assembler/blocks.h"
#include "compiler/assembler/emitter.h"
#include "compiler/assembler/file_set.h"
#include "compiler/assembler/macro_table.h"

namespace woodgrain::assembler {

class Pass {
public:
    explicit Pass(Workspace& work) : work_(work), cursor_(work.cursor) {}

    void reserve(std::size_t operand_steps) { evaluator_.reserve(operand_steps); }

    // May throw LimitExceeded or InputError, which leave the cursor at the fault.
    void run(SourceText& main, int number);

    // Whether this pass met a macro that the last one had not.
    bool has_new_macros() const { return macros_.size() != macros_before_; }

private:
    // In pass.cpp:
    void skip(Statement& statement);
    void assemble(Statement& statement);
    void follow_structure(Statement& statement);
    void add_to_listing(const Statement& statement);
    void label_alone(const Statement& statement);
    void equate(Statement& statement);
    void mapped_data(Statement& statement);
    void print(Statement& statement);
    void raise_error(const Statement& statement);
    void control_listing(const Statement& statement);

    // In pass_frames.cpp:
    void enter(Frame frame);
    void enter_file(SourceText& file, std::string_view name);
    void leave_frame(Blocks::Exit exit);
    void end_file();
    void include_source(Statement& statement);
    void include_binary(Statement& statement);
    std::string_view file_name(Statement& statement);
    void fail_to_read(const Statement& statement, std::string message);
    void define_macro(const Statement& statement);
    void call_macro(Statement& statement);
    void end_macro(const Statement& statement);
    void fail_at_unknown_operation(const Statement& statement);
    void fail_at_parameter(const Statement& statement);

    Workspace& work_;
    Cursor& cursor_;
    Evaluator evaluator_{work_};
    Definitions definitions_{work_, evaluator_};
    Emitter emitter_{work_, evaluator_};
    Blocks blocks_{work_, evaluator_, definitions_};
    FileSet files_{work_.options, work_.splitter, work_.budget};
    MacroTable macros_{work_.splitter, work_.budget};
    std::map<const Statement*, Statement> dv_items_;
    int number_ = 0;
    std::size_t macros_before_ = 0;
    std::size_t echoes_before_error_ = 0;  // those since the last line of another kind explain an `err`
    bool is_listing_on_ = true;
};

}  // namespace woodgrain::assembler
