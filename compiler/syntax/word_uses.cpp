#include "compiler/syntax/word_uses.h"

namespace woodgrain::compiler {

void WordUses::note(const Tokens& line) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Token& token = line[i];
        const bool is_label = i == 0 && !token.follows_space;
        if (!token.is_word() || is_label) continue;
        if (!all.insert(token.text).second) repeated.insert(token.text);
        if (i + 3 < line.size() && line[i + 1].is("[") && line[i + 2].is_word() && line[i + 3].is("]")) {
            elements.emplace_back(token.text, line[i + 2]);
        } else if (i + 1 < line.size() && line[i + 1].is("[")) {
            indexed.insert(token.text);
        } else if (i > 0 && (line[i - 1].is("<") || line[i - 1].is(">") || line[i - 1].is("("))) {
            pointed.insert(token.text);
        }
    }
}

}  // namespace woodgrain::compiler
