// A missing `end` is noticed at the first line that reads as code, so that parsing goes on from there.
#include <fmt/core.h>

#include <algorithm>

#include "compiler/syntax/keywords.h"
#include "compiler/syntax/parser.h"
#include "support/line_name.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

std::string_view last_word(std::string_view text) { return text.substr(text.find_last_of(" \t,") + 1); }

// Throws if the line was meant to be the `end`, or to have one after it.
void refuse_botched_end(const Word& header, const SourceLine& line) {
    const std::string_view word = last_word(line.content());
    const bool is_alone = word == line.content();
    if (!is_alone && equals_ignoring_case(word, "end"))
        throw InputError(line.span_of(word), fmt::format("the `end` of `{}` needs a line of its own", header.text));
    if (is_alone && (is_near_miss(word, "end") || to_lower(word).starts_with("end"))) {
        throw InputError(line.span_of(word), fmt::format("`{}` needs an `end`, but has `{}`", header.text, word),
                         did_you_mean("end"));
    }
}

// Lines that no assembler takes.
bool is_surely_basic(const SourceLine& line) {
    const Tokens tokens = line.is_indented() ? line.tokens_or_none() : Tokens();
    if (tokens.empty()) return false;
    return is_one_of(tokens[0].text, {"drawscreen", "goto", "gosub", "dim", "asm"}) ||
           (tokens.size() > 1 && tokens[1].is("=")) ||
           (tokens[0].text == "if" && std::ranges::find(tokens, "then", &Token::text) != tokens.end()) ||
           (tokens.size() == 2 && (tokens[0].text == "data" || (is_block_word(tokens[0].text) && tokens[1].is(":"))));
}

}  // namespace

bool Parser::looks_like_row(const SourceLine& line) {
    const std::string_view content = line.content();
    if (content.empty() || content.find('=') != std::string_view::npos) return false;
    if (content[0] == '%' || content[0] == '$') return true;
    if (is_digit(content[0])) return content.find_first_not_of("0123456789, \t") == std::string_view::npos;
    return content.size() >= 4 && content.find_first_not_of(".Xx") == std::string_view::npos;
}

bool Parser::looks_like_code(const SourceLine& line) const {
    const std::string_view content = line.content();
    const std::string first(line.first_word());
    if (content.empty() || content.find('"') != std::string_view::npos || equals_ignoring_case(first, "rem"))
        return false;
    if (content.ends_with(':') || content.find('=') < content.find("rem")) return true;
    if (first.empty() || outline_.is_constant(first)) return false;
    const std::string_view rest = content.substr(first.size());
    if (!rest.empty() && !is_blank(rest[0])) return false;
    if (is_statement_word(first) || (is_structure_word(first) && !outline_.is_declared(first))) return true;
    if (line.is_indented()) return false;
    const std::string_view second = leading_word(trim(rest));
    return rest.empty() ? !is_digit(first[0]) : is_statement_word(second) && !equals_ignoring_case(second, "rem");
}

// batari Basic looks only at the first three letters of the line.
bool Parser::closes_block(const SourceLine& line) {
    if (line.is_end()) return true;
    const std::string word(line.first_word());
    if (!line.text.starts_with("end") || outline_.is_jumped_to(word) || outline_.is_constant(word)) return false;
    warnings_.push_back({line.span_of(line.first_word()), fmt::format("`{}` is taken as `end`", word)});
    return true;
}

std::vector<SourceLine> Parser::take_rows(const Word& header, const LineTest& is_surely_row) {
    std::vector<SourceLine> rows;
    std::optional<SourceLine> line;
    while ((line = lines_.next())) {
        if (closes_block(*line)) return rows;
        if (!is_surely_row(*line) && looks_like_code(*line)) break;
        rows.push_back(*line);
    }
    // What came after the last plain row was code too.
    if (line) lines_.put_back();
    const auto is_label = [&](const SourceLine& row) {
        return !row.is_indented() && outline_.is_jumped_to(std::string(row.first_word()));
    };
    for (; !rows.empty() && (!is_surely_row(rows.back()) || is_label(rows.back())); rows.pop_back()) lines_.put_back();
    if (!rows.empty()) refuse_botched_end(header, rows.back());
    while ((line = lines_.next()) && line->content().empty()) continue;
    if (line && !is_label(*line)) refuse_botched_end(header, *line);
    report_missing_end(header, line);
    return rows;
}

// Without its own `end`, the block would take that of the next one.
std::vector<SourceLine> Parser::take_assembly(const Word& header) {
    std::vector<SourceLine> lines;
    std::string hint;
    while (const auto line = lines_.next()) {
        if (line->is_end() || (line->text.starts_with("endasm") && closes_block(*line))) return lines;
        if (is_surely_basic(*line)) {
            if (hint.empty()) hint = fmt::format("it runs into the BASIC on {}", line_name(line->span, header.span));
            if (opens_block(line->tokens_or_none())) break;
        }
        lines.push_back(*line);
    }
    refuse_endless(header, hint);
}

bool Parser::rows_follow() const {
    const std::optional<SourceLine> below = lines_.upcoming();
    return below && below->is_indented() && looks_like_row(*below);
}

void Parser::skip_rows() {
    while (const auto line = lines_.next()) {
        if (line->is_end()) return;
        if (looks_like_code(*line)) return lines_.put_back();
    }
}

// It has swallowed other lines, so nothing more can be checked.
void Parser::refuse_endless(const Word& header, std::string hint) {
    is_cut_short_ = true;
    while (lines_.next()) continue;
    throw InputError(header.span, fmt::format("`{}` has no `end`", header.text), std::move(hint));
}

void Parser::report_missing_end(const Word& header, const std::optional<SourceLine>& line) {
    diagnostics_.error(header.span, fmt::format("`{}` has no `end`", header.text),
                       line ? fmt::format("it runs into the code on {}", line_name(line->span, header.span)) : "");
    if (line) lines_.put_back();
}

}  // namespace woodgrain::compiler
