// Builds a Summary line by line, with the assembler's own line splitter and operand parser.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/assembler/line_splitter.h"
#include "compiler/assembler/operand_pool.h"
#include "compiler/assembler/summary.h"

namespace woodgrain::assembler {

class Summariser {
public:
    Operation add(TextLine line);
    const Summary& so_far() const { return summary_; }
    // Leaves only the label of the last line, an `include` or `end` that the caller carries out itself.
    void drop_directive();
    Summary finish();

private:
    std::size_t line() const { return summary_.lines.size() - 1; }
    std::string_view operand() const { return statement_.text(statement_.operand); }
    Span span_of(std::string_view part) const;
    Span name_span() const { return span_of(statement_.text(statement_.name)); }

    void note_label();
    void note_operand();
    void note_instruction();
    void note_nesting();
    void define(std::string_view name, Definition::Kind kind, Expression value = {});
    void refer(std::string_view text, Use use, bool is_indexed = false);
    Expression expression_of(const Operand& compiled) const;

    Interner names_;
    LineSplitter splitter_{names_};
    OperandPool operands_{names_};
    BlockComments comments_;
    std::string code_;  // the last line, without its block comments
    Statement statement_;
    Summary summary_;

    Span comment_opening_;
    std::optional<Span> macro_opening_;
    int pushed_ = 0;
    bool saves_stack_pointer_ = false;
    std::vector<std::string> branch_targets_;
};

}  // namespace woodgrain::assembler
