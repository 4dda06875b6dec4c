// A def is text that stands in for its name in every later line, inside longer words too.
#pragma once

#include <functional>
#include <unordered_map>
#include <unordered_set>

#include "compiler/syntax/expr.h"
#include "compiler/syntax/lexer.h"
#include "compiler/syntax/token_budget.h"

namespace woodgrain::compiler {

class Defs {
public:
    static constexpr std::size_t most_defs = 5000;
    static constexpr std::size_t deepest_nesting = 64;

    // Says that no def is to be sought inside a word.
    using WholeWordTest = std::function<bool(const std::string&)>;

    explicit Defs(TokenBudget& budget) : budget_(budget) {}

    // Throws if the name stands for other text already.
    void define(const Word& name, Tokens text);
    // Adds `token` to `out`, or what it stands for.
    void paste(Token token, const WholeWordTest& is_whole, Tokens& out);
    std::vector<PastedName> take_names() { return std::move(names_); }

private:
    struct Def {
        Tokens text;
        std::size_t number = 0;  // in names_
    };

    bool is_free(std::string_view name) const;
    void paste_text(const Token& token, std::string_view name, Tokens text, const WholeWordTest& is_whole, Tokens& out);

    TokenBudget& budget_;
    std::unordered_map<std::string, Def> texts_;
    std::vector<PastedName> names_;                       // in the order of the program
    std::unordered_set<std::string> words_without_defs_;  // searched since the last def
    std::vector<std::string_view> active_;                // being pasted, and so not pasted again
};

}  // namespace woodgrain::compiler
