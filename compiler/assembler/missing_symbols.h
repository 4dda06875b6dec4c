// Explains the values that the last pass still lacked: each is traced to the one name at its root.
#pragma once

#include <vector>

#include "compiler/assembler/problem_log.h"
#include "compiler/assembler/symbol_table.h"

namespace woodgrain::assembler {

class MissingSymbols {
public:
    explicit MissingSymbols(SymbolTable& symbols) : symbols_(symbols) {}

    void start_pass();

    // Reading a symbol that has no value is harmless until a byte or a decision needs the result.
    void note_use(SymbolId id, const Place& place);
    void note_need(SymbolId id, const Place& place);

    void report(ProblemLog& log) const;

private:
    struct Mention {
        SymbolId symbol;
        Place place;
    };

    std::vector<Mention> find_roots() const;
    void report_root(const Mention& root, ProblemLog& log) const;
    std::string find_hint(const Mention& root) const;

    SymbolTable& symbols_;
    std::vector<Mention> first_uses_;
    std::vector<Mention> first_needs_;
};

}  // namespace woodgrain::assembler
