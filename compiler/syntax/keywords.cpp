#include "compiler/syntax/keywords.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr auto statements = std::to_array<std::string_view>({
    "asm",    "autodim",  "bank",    "callmacro", "const",   "data",     "dec",          "def",    "dim",  "drawscreen",
    "for",    "function", "gosub",   "goto",      "if",      "include",  "includesfile", "inline", "let",  "macro",
    "next",   "on",       "pfclear", "pfhline",   "pfpixel", "pfscroll", "pfvline",      "pop",    "pull", "push",
    "reboot", "rem",      "rerand",  "return",    "sdata",   "set",      "stack",        "vblank",
});

constexpr auto structures = std::to_array<std::string_view>({
    "call",
    "case",
    "do",
    "elseif",
    "endfunction",
    "endif",
    "endselect",
    "endsub",
    "endwhile",
    "exit",
    "loop",
    "select",
    "sub",
    "var",
    "wend",
    "while",
});

constexpr auto other_words = std::to_array<std::string_view>({
    "then",      "else",    "to",       "step",     "end",     "thisbank",  "otherbank",  "off",    "flip",
    "up",        "down",    "upup",     "downdown", "left",    "right",     "collision",  "pfread", "sread",
    "playfield", "ball",    "missile0", "missile1", "sheet",   "animation", "animations", "actor",  "when",
    "play",      "stop",    "pause",    "resume",   "animate", "using",     "speed",      "times",  "bounce",
    "reverse",   "restart", "hide",     "show",     "touches", "hits",
});

}  // namespace

std::span<const std::string_view> statement_words() { return statements; }

std::span<const std::string_view> structure_words() { return structures; }

bool is_structure_word(std::string_view word) { return std::ranges::binary_search(structures, to_lower(word)); }

std::span<const std::string_view> secondary_words() { return other_words; }

bool is_statement_word(std::string_view word) {
    return std::binary_search(statements.begin(), statements.end(), to_lower(word));
}

bool stands_alone(std::string_view word) {
    return is_one_of(word, {"drawscreen", "return", "next", "pop", "reboot", "asm", "pfclear", "rerand"});
}

bool governs_assignment(std::string_view word) {
    return is_one_of(to_lower(word), {"dim", "const", "def", "if", "for", "dec", "sdata"});
}

std::string with_space_restored(std::string_view word) {
    std::string_view longest;
    for (const std::string_view keyword : statement_words()) {
        if (keyword.size() > 2 && word.size() > keyword.size() && word.starts_with(keyword)) longest = keyword;
    }
    return longest.empty() ? "" : std::string(longest) + " " + std::string(word.substr(longest.size()));
}

bool is_bank_word(std::string_view word) { return to_lower(word).starts_with("bank") && parse_decimal(word.substr(4)); }

bool is_block_word(std::string_view word) { return equals_ignoring_case(word, "playfield") || block_kind(word); }

bool is_built_in_word(std::string_view word) {
    return is_statement_word(word) || is_structure_word(word) || is_one_of(word, {"as", "until", "signed", "word"}) ||
           std::find(other_words.begin(), other_words.end(), word) != other_words.end() || word.starts_with("joy0") ||
           word.starts_with("joy1") || word.starts_with("switch") || block_kind(word);
}

std::optional<ast::Picture> block_kind(std::string_view word) {
    using Kind = ast::Picture::Kind;
    const std::string lower = to_lower(word);
    if (lower == "lives") return ast::Picture{.kind = Kind::lives};
    if (lower == "pfcolors") return ast::Picture{.kind = Kind::playfield_colours};
    if (lower == "pfheights") return ast::Picture{.kind = Kind::playfield_heights};
    if (lower == "bkcolors") return ast::Picture{.kind = Kind::background_colours};
    if (lower == "scorecolors") return ast::Picture{.kind = Kind::score_colours};
    constexpr std::string_view prefix = "player";
    if (!lower.starts_with(prefix)) return std::nullopt;
    int player = 0;
    const auto [rest, error] = std::from_chars(lower.data() + prefix.size(), lower.data() + lower.size(), player);
    const bool is_colours = std::string_view(rest) == "color";
    if (error != std::errc() || (*rest != '\0' && !is_colours)) return std::nullopt;
    return ast::Picture{
        .kind = is_colours ? Kind::player_colours : Kind::player, .first_player = player, .last_player = player};
}

}  // namespace woodgrain::compiler
