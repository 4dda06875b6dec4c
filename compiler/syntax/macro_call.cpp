#include "compiler/syntax/macro_call.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace woodgrain::compiler {
namespace {

bool is_operator(const Token& token) {
    return token.kind == Token::Kind::symbol && !is_one_of(token.text, {"(", ")", "[", "]", "{", "}", ",", ":"});
}

}  // namespace

MacroCall::MacroCall(const Outline& outline, Word name, std::vector<Tokens> arguments, int number)
    : outline_(&outline),
      macro_(outline.find_macro(name.text)),
      name_(std::move(name)),
      arguments_(std::move(arguments)),
      number_(number) {
    if (arguments_.size() >= macro_->parameters.size()) return;
    throw InputError(name_.span, fmt::format("the macro `{}` needs an argument for `{}`", name_.text,
                                             macro_->parameters[arguments_.size()]));
}

std::string MacroCall::label_name(const std::string& written) const {
    return macro_->labels.contains(written) ? fmt::format("{}__{}", written, number_) : written;
}

const Tokens* MacroCall::argument_named(std::string_view name) const {
    const auto found = std::ranges::find(macro_->parameters, name);
    if (found == macro_->parameters.end()) return nullptr;
    return &arguments_[static_cast<std::size_t>(found - macro_->parameters.begin())];
}

const Tokens* MacroCall::argument_numbered(std::string_view digits) const {
    const int number = parse_decimal(digits).value_or(0);
    return number >= 1 && number <= std::ssize(arguments_) ? &arguments_[static_cast<std::size_t>(number - 1)]
                                                           : nullptr;
}

// `who.flipx` becomes `who` and `.flipx`, if the argument for `who` is an actor.
Tokens MacroCall::with_properties_apart(const Tokens& tokens) const {
    Tokens parted;
    for (const Token& token : tokens) {
        parted.push_back(token);
        const std::size_t dot = token.is_word() ? token.text.find('.') : std::string::npos;
        const Tokens* argument = dot != std::string::npos ? argument_named(token.text.substr(0, dot)) : nullptr;
        if (argument == nullptr || !outline_->has_statement("actor", argument->front().text) ||
            outline_->is_declared(token.text))
            continue;
        parted.back().text.resize(dot);
        parted.push_back(token);
        parted.back().text.erase(0, dot);
        parted.back().follows_space = false;
    }
    return parted;
}

Tokens MacroCall::paste_into_basic(const Tokens& written, TokenBudget& budget) const {
    const Tokens tokens = with_properties_apart(written);
    Tokens pasted;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const Tokens* argument = token.is_word() ? argument_named(token.text) : nullptr;
        // Straight after a value, {1} is a bit of it.
        const bool follows_value = i > 0 && !token.follows_space &&
                                   (tokens[i - 1].is_word() || tokens[i - 1].is("]") || tokens[i - 1].is("}"));
        if (token.is("{") && !follows_value && i + 2 < tokens.size() && tokens[i + 2].is("}")) {
            argument = argument_numbered(tokens[i + 1].text);
            if (argument == nullptr) {
                throw InputError(
                    name_.span,
                    fmt::format("the macro `{}` needs an argument for `{{{}}}`", name_.text, tokens[i + 1].text),
                    fmt::format("it is used on line {}", token.span.line()));
            }
            i += 2;
        }
        if (argument == nullptr) {
            const bool is_property = token.text.starts_with('.') && !token.follows_space && !pasted.empty() &&
                                     outline_->has_statement("actor", pasted.back().text);
            if (is_property) {
                pasted.back().text += token.text;
            } else {
                pasted.push_back(token);
            }
            continue;
        }
        for (const Token& part : *argument) budget.spend_on(part.text, name_.span);
        const bool is_operand =
            (!pasted.empty() && is_operator(pasted.back())) || (i + 1 < tokens.size() && is_operator(tokens[i + 1]));
        const std::size_t first = pasted.size();
        const bool needs_brackets = argument->front().starts_open_sum && is_operand;
        if (needs_brackets)
            pasted.push_back({.kind = Token::Kind::symbol, .text = "(", .span = argument->front().span});
        pasted.insert(pasted.end(), argument->begin(), argument->end());
        if (needs_brackets) pasted.push_back({.kind = Token::Kind::symbol, .text = ")", .span = argument->back().span});
        pasted[first].follows_space = token.follows_space;
    }
    return pasted;
}

std::string MacroCall::as_assembly(const Tokens& argument, bool marks_constants, TokenBudget& budget) const {
    const std::string& first = argument[0].text;
    const bool is_name = is_letter(first[0]) || first[0] == '_';
    const bool is_constant = is_name ? outline_->is_constant(first) : first[0] != '#';
    std::string text = marks_constants && is_constant ? "#" : "";
    for (const Token& token : argument) text += token.text;
    budget.spend_on(text, name_.span);
    return text;
}

std::string MacroCall::paste_into_assembly(std::string_view line, TokenBudget& budget) const {
    std::string text;
    while (!line.empty()) {
        const bool is_label = line[0] == '.';
        const std::string_view word = leading_word(line.substr(is_label ? 1 : 0));
        const std::string_view digits = line[0] == '{' ? leading_word(line.substr(1)) : "";
        std::size_t length = std::max<std::size_t>(word.size() + (is_label ? 1 : 0), 1);
        if (const Tokens* numbered = argument_numbered(digits)) {
            length = std::min(digits.size() + 2, line.size());
            text += as_assembly(*numbered, !text.ends_with('#'), budget);
        } else if (is_label) {
            text += "." + label_name(std::string(word));
        } else if (const Tokens* named = argument_named(word)) {
            text += as_assembly(*named, false, budget);
        } else {
            text += line.substr(0, length);
        }
        line.remove_prefix(length);
    }
    return text;
}

}  // namespace woodgrain::compiler
