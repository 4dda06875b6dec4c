// Text that is no statement. The first job is to say what its author meant; the second, to keep the lines that
// depended on it from being reported as further mistakes.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "compiler/isa/opcodes.h"
#include "compiler/syntax/advice.h"
#include "compiler/syntax/keywords.h"
#include "compiler/syntax/parser.h"
#include "support/line_name.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

std::string nearest_statement(std::string_view word) {
    const std::string spaced = with_space_restored(word);
    const std::string nearest = nearest_word(word, statement_words());
    return !spaced.empty() && (nearest.empty() || is_digit(word.back())) ? spaced : nearest;
}

std::string hint_for_block(std::string_view word) {
    if (word.starts_with("missile") || word.starts_with("ball"))
        return "a missile or the ball has no picture, only a height";
    const std::size_t digit = word.find_first_of("0123456789");
    const std::string player = fmt::format("player{}", digit == std::string_view::npos ? '0' : word[digit]);
    const std::string colours = player + "color";
    const auto blocks = std::to_array<std::string_view>(
        {player, colours, "playfield", "pfcolors", "pfheights", "bkcolors", "scorecolors", "lives"});
    const std::string nearest = nearest_word(word, blocks);
    return nearest.empty() ? "a table of numbers starts with `data`" : did_you_mean(nearest + ":");
}

// Without such a line, the rest of the program would be checked against the wrong kernel, banks or names.
bool shapes_program(const SourceLine& line) {
    const std::string first = to_lower(line.first_word());
    for (const std::string_view word : {"set", "bank", "asm", "macro", "include", "inline", "romsize", "kernel"}) {
        if (is_near_miss(first, word) || first == word || with_space_restored(first).starts_with(word)) return true;
    }
    return first == "includesfile" || first == "kernel_options";
}

// Whether a line with a mistake may have been meant to open or close a block, and has not done so.
bool may_shape_block(const SourceLine& line) {
    const std::string first = to_lower(line.first_word());
    if (is_structure_word(first) || first == "else" || first == "end") return false;
    const std::string text = to_lower(line.content());
    if (first == "if") return !text.ends_with("then") && text.find("then ") == std::string::npos;
    return text.ends_with("then") || is_one_of(first, {"for", "repeat", "until", "switch", "proc", "procedure"}) ||
           is_near_miss(first, "function") ||
           std::ranges::any_of(structure_words(), [&](std::string_view word) { return is_near_miss(first, word); });
}

// A rule such as `-----`, or a heading such as `ready?`.
bool is_label_of_signs(const SourceLine& line) {
    const std::string_view text = line.content();
    const auto is_sign = [](char c) { return std::string_view("?@!#$'").find(c) != std::string_view::npos; };
    const auto fits_label = [&](char c) { return is_sign(c) || is_word_character(c); };
    return !line.is_indented() && (text.find_first_not_of("-=*+~") == std::string_view::npos ||
                                   (std::ranges::any_of(text, is_sign) && std::ranges::all_of(text, fits_label)));
}

// batari Basic never looks at the words after these.
bool ignores_further_words(const Statement* statement) {
    return statement != nullptr && (statement->as<ast::Jump>() != nullptr || statement->as<ast::Simple>() != nullptr ||
                                    statement->as<ast::Function>() != nullptr || statement->as<ast::Bank>() != nullptr);
}

// What the word after a whole statement was meant to be, or "" if it may be only a remark.
std::string hint_for_further_word(const Cursor& cursor, const Statement* statement) {
    const Token& token = cursor.peek();
    const auto* jump = statement != nullptr ? statement->as<ast::Jump>() : nullptr;
    const bool is_loop = statement != nullptr && statement->as<ast::For>() != nullptr;
    if (is_loop && token.is_keyword("then")) return "a `for` has no `then`";
    if (std::string advice = advice_on_operator(token.text); !advice.empty()) return advice;
    if (is_near_miss(token.text, "else")) return did_you_mean("else");
    if (is_loop && is_near_miss(token.text, "step")) return did_you_mean("step");
    if (jump != nullptr && token.is("(") && !cursor.peek(1).is(")"))
        return "a label takes no arguments; a `sub` does, and is run with `call`";
    if (jump != nullptr) {
        const std::string_view letters = std::string_view(token.text).substr(0, token.text.find_first_of("0123456789"));
        if (letters.empty() || token.is(",") || letters == "bank" || is_near_miss(letters, "bank") ||
            jump->to.label.text.starts_with("bank"))
            return "a jump to another bank is written `goto label bank2`";
    }
    if (token.is(",") || is_statement_word(token.text) || (token.is_word() && cursor.peek(1).follows_place()))
        return "statements are parted by `:`";
    return {};
}

}  // namespace

// A comment that lacks its `rem` has signs that BASIC doesn't, but its first word is the mistake.
Cursor Parser::read_line(const SourceLine& line) {
    try {
        return lines_.read(line);
    } catch (const InputError& error) {
        const auto length = static_cast<std::size_t>(std::max(error.diagnostic().column, 1) - 1);
        const Cursor start(SourceLine{line.text.substr(0, length), line.span}.tokens_or_none(), line.span);
        const Token& first = start.peek();
        const bool may_be_code = start.ends_statement(1) || (first.is_word() && !line.is_indented()) ||
                                 is_statement_word(first.text) || outline_.is_declared(first.text) ||
                                 starts_assignment(start) || starts_animation(start) || starts_extension(start);
        if (may_be_code || lines_.is_exhausted()) throw;
        refuse_statement(start);
    }
}

// Takes a line that belongs to a block, where there is none.
bool Parser::pass_stray_line(const SourceLine& line, Statements& out) {
    const std::string first = to_lower(line.first_word());
    if (line.is_end() && !ends_structure(line)) {
        pass_spare_end(line, out);
        return true;
    }
    if (is_label_of_signs(line) && !looks_like_row(line)) {
        warnings_.push_back({line.span_of(line.content()), fmt::format("`{}` does nothing", line.content()),
                             "a label has only letters, digits and `_`; a comment starts with `rem` or `;`"});
        return true;
    }
    if (follows_mistake_ && (first == "then" || (first != "dec" && isa::find_mnemonic(first)))) return true;
    const bool is_line_number = !first.empty() && is_digit(first[0]) && first.size() == line.content().size() &&
                                (!line.is_indented() || outline_.is_jumped_to(first));
    if (!looks_like_row(line) || is_line_number) return false;
    skip_rows();
    if (follows_mistake_) return true;
    throw InputError(line.span_of(line.content()), fmt::format("the row `{}` is in no block", line.content()),
                     "a block starts with a line such as `player0:` or `data name`, and stops at its first `end`");
}

// batari Basic lets a spare one pass.
void Parser::pass_spare_end(const SourceLine& line, Statements& out) {
    const Span span = line.span_of(line.first_word());
    if (end_function(span, out)) return;
    if (const OpenBlocks::Block* block = blocks_.innermost()) {
        diagnostics_.error(block->span, fmt::format("this `{}` has no `{}`, and the `end` on {} can't close it",
                                                    opening_word(block->kind), closing_word(block->kind),
                                                    line_name(span, block->span)));
        return blocks_.excuse_one();
    }
    warnings_.push_back({line.span_of(line.first_word()), "this `end` closes no block, and does nothing"});
}

void Parser::recover_from(const SourceLine& line) {
    follows_mistake_ = true;
    is_cut_short_ = is_cut_short_ || shapes_program(line);
    if (may_shape_block(line)) blocks_.excuse_one();
    // The line may have been meant to declare any of its words.
    for (std::string_view rest = line.content(); !rest.empty();) {
        const std::string_view word = leading_word(rest);
        if (!word.empty()) diagnostics_.excuse_name(std::string(word));
        rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
    }
}

// Published games have a lone `drawscreen`, and a `next` outside any loop, as labels.
bool Parser::acts_in_first_column(const Cursor& cursor) const {
    const std::string& word = cursor.peek().text;
    if (!cursor.ends_statement(1) || outline_.is_jumped_to(word)) return false;
    if (word == "drawscreen") return cursor.peek(1).is(":") && !cursor.ends_statement(2);
    return word == "next" ? open_fors_ > 0 : is_one_of(word, {"vblank", "pop", "reboot", "pfclear", "rerand"});
}

void Parser::refuse_statement(const Cursor& cursor) const {
    const Token& first = cursor.peek();
    if (!first.is_word()) cursor.fail_expecting("a statement", advice_on_statement(first.text));
    if (first.is_keyword("then"))
        throw InputError(first.span, "this `then` has no `if` of its own", "`if` and `then` must share one line");
    const Token& next = cursor.peek(1);
    if (const std::string joined = first.text + next.text;
        next.is_word() && (is_statement_word(joined) || is_block_word(joined) || known_names_.contains(joined))) {
        throw InputError(first.span.through(next.span),
                         fmt::format("there is no statement `{} {}`", first.text, next.text), did_you_mean(joined));
    }
    if (is_block_word(first.text) && cursor.ends_statement(1)) {
        throw InputError(first.span, fmt::format("`{}` needs a colon to start a block", first.text),
                         fmt::format("write `{}:`", first.text));
    }
    if (cursor.ends_statement(1) && rows_follow())
        throw InputError(first.span, fmt::format("there is no block `{}`", first.text), hint_for_block(first.text));
    if (outline_.is_jumped_to(first.text) && !outline_.has_label(first.text) && !is_bank_word(first.text)) {
        throw InputError(first.span, fmt::format("the label `{}` is indented", first.text),
                         "a label must start in the first column");
    }
    throw InputError(first.span, fmt::format("there is no statement `{}`", first.text), hint_for_statement(cursor));
}

std::string Parser::hint_for_statement(const Cursor& cursor) const {
    const std::string& word = cursor.peek().text;
    if (outline_.find_macro(word) != nullptr) return fmt::format("write `callmacro {}`", word);
    if (outline_.is_declared_by("function", word) || word == "sread")
        return fmt::format("a function's result must go somewhere: `a = {}(…)`", word);
    if (outline_.is_declared_by("sub", word)) return fmt::format("write `call {}`", word);
    if (outline_.has_label(word)) return fmt::format("write `gosub {0}` or `goto {0}`", word);
    if (is_digit(word[0])) return "a line number must start in the first column";
    if (std::string advice = advice_on_statement(word); !advice.empty()) return advice;
    if (isa::find_mnemonic(to_lower(word))) return "assembly goes between `asm` and `end`";
    if (const std::string nearest = nearest_statement(word); !nearest.empty()) return did_you_mean(nearest);
    if (const std::string nearest = nearest_word(word, structure_words()); !nearest.empty())
        return did_you_mean(nearest);
    if (cursor.position() == 1 && !cursor.last().follows_space && !is_digit(cursor.last().text[0]))
        return fmt::format("`{}` is taken as a label, which is one word; a comment starts with `rem`",
                           cursor.last().text);
    if (cursor.ends_statement(1)) return "if it is a label, it must start in the first column";
    return cursor.peek(1).is_word() && !cursor.peek(2).follows_place() ? "a comment starts with `rem` or `;`" : "";
}

void Parser::finish_statement(Cursor& cursor, const Statement* statement) {
    if (cursor.ends_statement()) return;
    // batari Basic ignores a statement that follows a `goto` without a colon, and it could never run anyway.
    const auto* jump = statement != nullptr ? statement->as<ast::Jump>() : nullptr;
    if (jump != nullptr && !jump->is_call && is_statement_word(cursor.peek().text) && !cursor.peek().is_keyword("bank"))
        return cursor.warn({cursor.peek().span, fmt::format("a `:` is missing before `{}`", cursor.peek().text)});
    std::string hint = hint_for_further_word(cursor, statement);
    if (hint.empty() && ignores_further_words(statement)) {
        Span rest = cursor.peek().span;
        while (!cursor.ends_statement()) rest = rest.through(cursor.take().span);
        return cursor.warn({rest, fmt::format("`{}` is ignored", rest.text())});
    }
    if (hint.empty() && (cursor.peek().is_word() || cursor.peek().is("("))) hint = "is an operator missing?";
    cursor.fail_expecting("the end of the statement", hint);
}

}  // namespace woodgrain::compiler
