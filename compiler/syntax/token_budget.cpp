#include "compiler/syntax/token_budget.h"

#include <fmt/core.h>

#include "support/diagnostics.h"

namespace woodgrain::compiler {

void TokenBudget::spend(std::size_t count, Span where) {
    count_ += count;
    if (!is_spent()) return;
    throw InputError(
        where,
        fmt::format("with its defs and macros pasted in, the program has more than {} words and signs", most_tokens));
}

}  // namespace woodgrain::compiler
