// Which statements an instruction stands for. There are several where the optimiser has shared code.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "support/source.h"

namespace woodgrain::compiler::ir {

// The span of the first such statement, which is the one that messages and listings show.
struct Origin : Span {
    Origin() = default;
    Origin(Span statement) : Span(statement) {}  // NOLINT(google-explicit-constructor)

    std::uint32_t merge = 0;  // in MergedOrigins, counting from 1
    std::uint32_t check = 0;  // see ir/checks.h; 0 for none

    bool operator==(const Origin&) const = default;
};

// Each merge is one node of a tree, so it takes constant time however many statements share the code.
class MergedOrigins {
public:
    Origin merge(const Origin& first, const Origin& second);
    // Each statement once, the origin's own span first. Code that the compiler adds has the empty span.
    std::vector<Span> list(const Origin& origin) const;

private:
    std::vector<std::pair<Origin, Origin>> merges_;
};

}  // namespace woodgrain::compiler::ir
