// Defs and macros can multiply each other, so everything that is read counts towards one limit.
#pragma once

#include <string_view>

#include "support/source.h"

namespace woodgrain::compiler {

class TokenBudget {
public:
    static constexpr std::size_t most_tokens = 2'000'000;

    // Both throw InputError once past the limit. Long text counts as several tokens.
    void spend(std::size_t count, Span where);
    void spend_on(std::string_view text, Span where) { spend(1 + text.size() / characters_per_token, where); }
    bool is_spent() const { return count_ > most_tokens; }

private:
    static constexpr std::size_t characters_per_token = 16;

    std::size_t count_ = 0;
};

}  // namespace woodgrain::compiler
