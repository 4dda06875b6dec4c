#include "compiler/syntax/lexer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr std::array<std::string_view, 10> double_symbols{"<=", ">=", "<>", "&&", "||", "**", "//", "<<", ">>", "!="};
constexpr std::string_view single_symbols = "=<>+-*/\\&|^!~#%:,()[]{}";

bool continues_word(char c) { return is_word_character(c) || c == '.'; }

std::size_t word_length(std::string_view text) {
    const bool has_base = text.size() > 1 && (text[0] == '$' || (text[0] == '%' && is_word_character(text[1])));
    const auto* end = std::find_if_not(text.begin() + (has_base ? 1 : 0), text.end(), continues_word);
    return static_cast<std::size_t>(end - text.begin());
}

bool starts_remark(std::string_view word) {
    return equals_ignoring_case(word.substr(0, 3), "rem") && (word.size() == 3 || word[3] == '.');
}

// `'A` is the assembler's way to write a character. Anything longer is more likely another BASIC's comment.
bool starts_character(std::string_view rest) {
    if (rest.size() < 2 || rest[0] != '\'' || rest[1] < ' ' || rest[1] > '~') return false;
    const std::string_view after = trim(rest.substr(2));
    return after.empty() || std::string_view(",;+-|&^)]:").find(after[0]) != std::string_view::npos;
}

[[noreturn]] void refuse_character(std::string_view rest, Span where) {
    const std::string_view character = first_character(rest);
    where.length = static_cast<std::uint32_t>(character.size());
    constexpr std::array<std::pair<std::string_view, std::string_view>, 12> look_alikes{{
        {"–", "-"},
        {"—", "-"},
        {"−", "-"},
        {"‑", "-"},
        {"“", "\""},
        {"”", "\""},
        {"×", "*"},
        {"÷", "/"},
        {"≤", "<="},
        {"≥", ">="},
        {"≠", "<>"},
        {"：", ":"},
    }};
    for (const auto& [typeset, plain] : look_alikes) {
        if (character == typeset) {
            throw InputError(where, fmt::format("`{}` is a word processor's sign, not a plain `{}`", character, plain));
        }
    }
    const bool is_accented = character >= "À" && character <= "ž";
    throw InputError(where, fmt::format("`{}` has no meaning here", character),
                     is_one_of(character, {"'", "‘", "’"}) ? "a comment starts with `rem` or `;`"
                     : is_accented                         ? "names have only the letters `a` to `z`"
                                                           : "");
}

// The length of what starts here and must be passed over whole: a remark, a string or a word.
std::size_t opaque_length(std::string_view rest) {
    const auto to_line_end = [&] { return std::min(rest.find('\n'), rest.size()); };
    if (rest[0] == ';') return to_line_end();
    if (rest[0] == '"') return std::min(rest.find_first_of("\"\n", 1), rest.size() - 1) + 1;
    const std::size_t length = word_length(rest);
    return starts_remark(rest.substr(0, length)) ? to_line_end() : std::max<std::size_t>(length, 1);
}

}  // namespace

bool Token::is_keyword(std::string_view keyword) const {
    return is_word() && !is_name && equals_ignoring_case(text, keyword);
}

Tokens tokenise(std::string_view text, Span start) {
    Tokens tokens;
    for (std::size_t at = 0; at < text.size() && text[at] != ';';) {
        if (is_blank(text[at])) {
            ++at;
            continue;
        }
        const std::string_view rest = text.substr(at);
        Token token{.span = {start.file, start.offset + static_cast<std::uint32_t>(at), 1},
                    .follows_space = at > 0 && is_blank(text[at - 1])};
        std::size_t length = word_length(rest);
        if (length > 0) {
            token.kind = Token::Kind::word;
        } else if (starts_character(rest)) {
            token.kind = Token::Kind::string;
            length = 2;
        } else if (rest[0] == '"') {
            token.kind = Token::Kind::string;
            length = rest.find('"', 1) + 1;
            if (length == 0) throw InputError(token.span, "this text has no closing quote");
        } else {
            token.kind = Token::Kind::symbol;
            length = std::find(double_symbols.begin(), double_symbols.end(), rest.substr(0, 2)) != double_symbols.end()
                         ? 2
                         : 1;
            if (single_symbols.find(rest[0]) == std::string_view::npos) refuse_character(rest, token.span);
        }
        token.text = token.kind != Token::Kind::string ? rest.substr(0, length)
                                                       : rest.substr(1, rest[0] == '"' ? length - 2 : 1);
        token.span.length = static_cast<std::uint32_t>(length);
        const bool is_remark = token.is_word() && starts_remark(token.text);
        if (is_remark) token.text = "rem";
        tokens.push_back(std::move(token));
        if (is_remark) break;
        at += length;
    }
    return tokens;
}

std::string blank_block_comments(const SourceFile& file) {
    const std::string_view source = file.text();
    std::string text(source);
    for (std::size_t at = 0; at < source.size();) {
        if (!source.substr(at).starts_with("/*")) {
            at += opaque_length(source.substr(at));
            continue;
        }
        const std::size_t close = source.find("*/", at + 2);
        if (close == std::string_view::npos) {
            throw InputError(Span::of(file, source.substr(at, 2)), "this comment is never closed with `*/`");
        }
        for (const std::size_t end = close + 2; at < end; ++at) {
            if (text[at] != '\n') text[at] = ' ';
        }
    }
    return text;
}

}  // namespace woodgrain::compiler
