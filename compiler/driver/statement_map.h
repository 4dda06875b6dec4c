// The statements of a program as it is written, and how control passes between them. It is made before the optimiser
// moves and shares their code, so that a profiler or debugger can tell which origin of an instruction is running.
#pragma once

#include <map>
#include <optional>

#include "compiler/driver/compiler.h"
#include "compiler/ir/program.h"
#include "compiler/syntax/ast.h"

namespace woodgrain::compiler {

class StatementMap {
public:
    explicit StatementMap(const ir::Program& unoptimised);

    // Adds the statement under that label if it is new, as the lines of assembly are.
    std::uint32_t index_of(Span statement, const std::string& label);
    // The label above a statement, unless it is new or was pasted under several.
    std::optional<std::string> label_of(Span statement) const;

    // Notes the program's routines, and the arms of its blocks.
    void add_structure(const Statements& syntax);

    void move_into(Result& result);

private:
    using Position = std::pair<const SourceFile*, std::uint32_t>;
    struct Entry {
        std::uint32_t index = 0;
        bool has_one_label = true;
    };

    Entry& find_or_add(Span statement, const std::string& label);
    void note(Span statement, const std::string& label);
    void add_edge(Span from, Span to);

    std::map<Position, Entry> statement_at_;
    std::map<Position, std::uint32_t> line_at_;
    std::vector<CodeStatement> statements_;
    std::vector<CodeLine> lines_;
    std::vector<CodeRoutine> routines_;
};

}  // namespace woodgrain::compiler
