#include "compiler/syntax/defs.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/scoped_push.h"

namespace woodgrain::compiler {

void Defs::define(const Word& name, Tokens text) {
    if (texts_.size() >= most_defs)
        throw InputError(name.span, fmt::format("a program can have at most {} defs", most_defs));
    if (const auto old = texts_.find(name.text); old != texts_.end()) {
        if (std::ranges::equal(old->second.text, text, {}, &Token::text, &Token::text)) return;
        throw InputError(
            name.span,
            fmt::format("`{}` has a def already, on line {}", name.text, names_[old->second.number].name.span.line()),
            "give this one another name");
    }
    texts_.emplace(name.text, Def{std::move(text), names_.size()});
    names_.push_back({name});
    words_without_defs_ = {};
}

bool Defs::is_free(std::string_view name) const { return std::ranges::find(active_, name) == active_.end(); }

void Defs::paste(Token token, const WholeWordTest& is_whole, Tokens& out) {
    budget_.spend_on(token.text, token.span);
    if (!token.is_word() || texts_.empty()) return out.push_back(std::move(token));
    if (const auto def = texts_.find(token.text); def != texts_.end() && is_free(def->first)) {
        names_[def->second.number].uses.push_back(token.spelling.file != nullptr ? token.spelling : token.span);
        return paste_text(token, def->first, def->second.text, is_whole, out);
    }
    if (words_without_defs_.contains(token.text) || is_whole(token.text)) return out.push_back(std::move(token));
    for (const auto& [name, uses] : names_) {
        const std::size_t at = token.text.find(name.text);
        if (at == std::string::npos || !is_free(name.text)) continue;
        std::string text = token.text.substr(0, at);
        for (const Token& part : texts_.at(name.text).text) text += (part.follows_space ? " " : "") + part.text;
        text += token.text.substr(at + name.text.size());
        Tokens parts = tokenise(text, token.span);
        for (Token& part : parts) part.span = {};  // They are spelt nowhere.
        return paste_text(token, name.text, std::move(parts), is_whole, out);
    }
    if (active_.empty()) words_without_defs_.insert(token.text);
    out.push_back(std::move(token));
}

void Defs::paste_text(const Token& token, std::string_view name, Tokens text, const WholeWordTest& is_whole,
                      Tokens& out) {
    if (active_.size() >= deepest_nesting)
        throw InputError(token.span, fmt::format("defs nest more than {} deep here", deepest_nesting));
    if (!text.empty()) text[0].follows_space = token.follows_space;
    const ScopedPush pasting(active_, name);
    for (Token& part : text) {
        part.spelling = std::exchange(part.span, token.span);
        paste(std::move(part), is_whole, out);
    }
}

}  // namespace woodgrain::compiler
