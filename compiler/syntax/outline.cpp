#include "compiler/syntax/outline.h"

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/syntax/keywords.h"
#include "compiler/syntax/token_budget.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr auto declaring_words = std::to_array<std::string_view>(
    {"dim", "def", "const", "data", "sdata", "function", "macro", "byte", "4.4", "8.8", "sheet", "animation", "actor"});

bool starts_in_first_column(const Tokens& tokens) {
    return !tokens.empty() && tokens[0].is_word() && !tokens[0].follows_space;
}

// Assembly spells a BASIC label with a dot.
std::string without_dot(const std::string& label) { return label.substr(label.starts_with('.') ? 1 : 0); }

}  // namespace

bool ends_structure(const SourceLine& line) {
    const std::string_view second = leading_word(trim(line.content().substr(line.first_word().size())));
    return line.is_end() && is_structure_word(std::string("end").append(second));
}

bool opens_block(const Tokens& tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const bool has_colon = i + 1 < tokens.size() && tokens[i + 1].is(":") && !tokens[i + 1].follows_space;
        const bool is_range =
            i >= 2 && tokens[i - 1].is("-") && tokens[i - 2].text.starts_with("player") && i + 2 == tokens.size();
        if (has_colon && (is_range || is_block_word(token.text))) return true;
        const bool is_named = i + 1 < tokens.size() && tokens[i + 1].is_word();
        if (token.is_keyword("asm") || (is_named && (token.is_keyword("data") || token.is_keyword("sdata"))))
            return true;
    }
    return false;
}

bool is_extra_block(const Token& name, const Token& next) {
    constexpr std::string_view stem = "extra";
    return name.follows_space && next.is(":") && name.text.starts_with(stem) &&
           parse_decimal(name.text.substr(stem.size()));
}

Outline::Outline(const ProgramText& text) {
    TokenBudget budget;
    for (int number = 1; number <= text.line_count(); ++number) {
        const SourceLine line = text.line(number);
        const Tokens tokens = line.tokens_or_none();
        budget.spend(tokens.size(), line.span);
        note_names(tokens);
        note_variables(tokens);
        note_openings(tokens);
        note_destinations(tokens);
        note_macros(line, number, tokens);
    }
    declarations_.merge(variables_);
}

void Outline::note_names(const Tokens& tokens) {
    if (starts_in_first_column(tokens)) labels_.insert(without_dot(tokens[0].text));
    bool is_in_constants = false;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        is_in_constants = tokens[i - 1].is_keyword("const") || (is_in_constants && !tokens[i].is(":"));
        if (is_in_constants && tokens[i - 1].is(",") && i + 1 < tokens.size() && tokens[i + 1].is("="))
            declarations_.emplace(tokens[i].text, "const");
        const auto* keyword = std::ranges::find_if(
            declaring_words, [&](std::string_view word) { return tokens[i - 1].is_keyword(word); });
        if (keyword == declaring_words.end() || !tokens[i].is_word()) continue;
        declarations_.emplace(tokens[i].text, *keyword);
        const bool is_array_of_actors = *keyword == "actor" && i + 1 < tokens.size() && tokens[i + 1].is("[");
        if (*keyword == "data" || is_array_of_actors) declarations_.emplace(tokens[i].text + "_length", "const");
    }
}

// The names of `var`s, routines and parameters.
void Outline::note_variables(const Tokens& tokens) {
    bool is_in_list = false;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        const Token& before = tokens[i - 1];
        const bool starts_statement = i == 1 || tokens[i - 2].is(":") || (i == 2 && starts_in_first_column(tokens));
        const bool is_routine = before.is_keyword("sub") || before.is_keyword("function");
        const bool starts_list = starts_statement && tokens[i].is_word() && (is_routine || before.is_keyword("var"));
        is_in_list = starts_list || (is_in_list && !tokens[i].is(":"));
        if (!is_in_list || !tokens[i].is_word() || tokens[i].text.size() == 1 || is_digit(tokens[i].text[0])) continue;
        if (!starts_list && !before.is(",") && !before.is("(")) continue;
        variables_.emplace(tokens[i].text, starts_list && is_routine ? "sub" : "var");
        if (i + 1 < tokens.size() && tokens[i + 1].is("[")) variables_.emplace(tokens[i].text + "_length", "const");
    }
}

void Outline::note_destinations(const Tokens& tokens) {
    bool is_in_list = false;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        const Token& before = tokens[i - 1];
        is_in_list = is_in_list || before.is_keyword("goto") || before.is_keyword("gosub");
        is_in_list = is_in_list && !tokens[i].is(":") && tokens[i].text != "else" && tokens[i].text != "rem";
        const bool is_last = i + 1 == tokens.size() || tokens[i + 1].is_keyword("else");
        const bool is_branch =
            is_last && (before.is_keyword("then") || before.is_keyword("else")) && !stands_alone(tokens[i].text);
        if (is_in_list || is_branch) destinations_.insert(tokens[i].text);
        if (tokens[i].text.starts_with('.')) destinations_.insert(without_dot(tokens[i].text));
    }
}

void Outline::note_openings(const Tokens& tokens) {
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const bool follows_label = i == 1 && starts_in_first_column(tokens);
        if ((i == 0 || follows_label || tokens[i - 1].is(":")) && tokens[i].is_word() && tokens[i + 1].is_word())
            names_after_[to_lower(tokens[i].text)].insert(tokens[i + 1].text);
    }
}

bool Outline::has_statement(const std::string& keyword, const std::string& name) const {
    const auto names = names_after_.find(keyword);
    return names != names_after_.end() && names->second.contains(name);
}

// A macro ends at the first `end` that is not a block's. Assembly has macros of its own.
void Outline::note_macros(const SourceLine& line, int number, const Tokens& tokens) {
    if (line.is_end() && (is_in_block_ || !ends_structure(line))) {
        if (!is_in_block_ && open_macro_ != nullptr) std::exchange(open_macro_, nullptr)->end_line = number;
        is_in_block_ = false;
        return;
    }
    if (open_macro_ != nullptr && starts_in_first_column(tokens) && is_in_block_ == tokens[0].text.starts_with('.'))
        open_macro_->labels.insert(without_dot(tokens[0].text));
    if (is_in_block_) return;
    is_in_block_ = opens_block(tokens);
    auto word = std::ranges::find_if(tokens, [](const Token& token) { return token.is_keyword("macro"); });
    if (word != tokens.end()) ++word;
    if (tokens.size() > 1 && is_extra_block(tokens[0], tokens[1])) word = tokens.begin();
    if (word == tokens.end() || !word->is_word()) return;
    macro_lines_.emplace(to_lower(word->text), number);
    open_macro_ = &(macros_[number] = {.name = {word->text, word->span}, .header_line = number});
    for (++word; word != tokens.end() && !word->is(":") && !word->is_keyword("rem"); ++word) {
        if (word->is_word() && !word->is_keyword("const")) open_macro_->parameters.push_back(word->text);
    }
}

bool Outline::is_declared_by(std::string_view keyword, const std::string& word) const {
    const auto found = declarations_.find(word);
    return found != declarations_.end() && found->second == keyword;
}

bool Outline::takes_keyword(const std::string& word) const {
    for (const std::string_view keyword : {"end", "then", "else"}) {
        if (word != keyword && equals_ignoring_case(word, keyword))
            return declarations_.contains(word) || (has_label(word) && is_jumped_to(word));
    }
    return false;
}

const Macro* Outline::find_macro(std::string_view name) const {
    const auto found = macro_lines_.find(to_lower(name));
    return found != macro_lines_.end() ? macro_on_line(found->second) : nullptr;
}

const Macro* Outline::macro_on_line(int line) const {
    const auto found = macros_.find(line);
    return found != macros_.end() ? &found->second : nullptr;
}

}  // namespace woodgrain::compiler
