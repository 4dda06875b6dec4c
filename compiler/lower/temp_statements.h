// What the statements, rather than their code here, say about a temp's value in batari Basic's build.
#pragma once

#include <cstdint>
#include <set>
#include <utility>

#include "compiler/sema/bound.h"

namespace woodgrain::compiler::lower {

class TempStatements {
public:
    // `number` is 1 for temp1.
    TempStatements(const bound::Statements& statements, int number, int address);

    // Whether batari Basic calls a routine there that overwrites the temp, even if the code here needs none.
    bool borrows(Span statement) const { return borrowers_.contains(place_of(statement)); }
    // Whether it is the last test in a row of `if`s that each test the same variable and set the temp.
    bool ends_chain(Span test) const { return chain_ends_.contains(place_of(test)); }
    // Whether such a row is sure to set it, whatever the variable holds.
    bool ends_full_chain(Span test) const { return full_chain_ends_.contains(place_of(test)); }

private:
    using Place = std::pair<const SourceFile*, std::uint32_t>;
    static Place place_of(Span span) { return {span.file, span.offset}; }

    std::set<Place> borrowers_;
    std::set<Place> chain_ends_;
    std::set<Place> full_chain_ends_;
};

}  // namespace woodgrain::compiler::lower
