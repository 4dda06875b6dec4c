#include "compiler/syntax/line_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "compiler/syntax/keywords.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

constexpr std::size_t most_defs = 5000;
constexpr std::size_t deepest_def = 64;

Tokens tokens_or_none(const SourceLine& line) {
    try {
        return tokenise(line.text, line.span);
    } catch (const InputError&) {
        return {};  // Assembly has other signs; a mistake in BASIC is reported when its line is parsed.
    }
}

bool is_declaring_word(const Token& token) {
    constexpr std::array<std::string_view, 13> words{"dim",  "def", "const", "data",  "sdata",     "function", "macro",
                                                     "byte", "4.4", "8.8",   "sheet", "animation", "actor"};
    return std::any_of(words.begin(), words.end(), [&](std::string_view word) { return token.is_keyword(word); });
}

// Whether the lines that follow, up to an `end`, belong to this one.
bool opens_block(const Tokens& tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool has_colon = i + 1 < tokens.size() && tokens[i + 1].is(":") && !tokens[i + 1].follows_space;
        const bool is_range =
            i >= 2 && tokens[i - 1].is("-") && tokens[i - 2].text.starts_with("player") && i + 2 == tokens.size();
        if (has_colon && (is_range || block_kind(tokens[i].text) || tokens[i].is_keyword("playfield"))) return true;
        if (tokens[i].is_keyword("asm") || tokens[i].is_keyword("data") || tokens[i].is_keyword("sdata")) return true;
    }
    return false;
}

std::size_t whole_number(std::string_view text) {
    std::size_t number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && stop == text.data() + text.size() ? number : 0;
}

}  // namespace

std::string_view SourceLine::content() const { return trim(text.substr(0, text.find(';'))); }

bool SourceLine::is_end() const {
    const std::string_view words = content();
    if (!equals_ignoring_case(words.substr(0, 3), "end")) return false;
    return words.size() == 3 || (words.data() == text.data() && (is_blank(words[3]) || words[3] == ':'));
}

LineSource::LineSource(const SourceFile& file, const std::unordered_set<std::string>& known_names)
    : file_(file), text_(blank_block_comments(file)), known_names_(known_names) {
    frames_.push_back({.end_line = file.line_count() + 1});
    for (int number = 1; number <= file.line_count(); ++number) note_declarations(line_at(number));
}

void LineSource::note_declarations(const SourceLine& line) {
    const Tokens tokens = tokens_or_none(line);
    if (!tokens.empty() && !tokens[0].follows_space && tokens[0].is_word()) {
        const std::string label = tokens[0].text.substr(tokens[0].text.starts_with('.') ? 1 : 0);
        declared_.insert(label);
        labels_.insert(label);
    }
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        if (tokens[i].is_word() && is_declaring_word(tokens[i - 1])) declared_.insert(tokens[i].text);
        if (tokens[i - 1].is_keyword("const") || tokens[i - 1].is_keyword("animation"))
            constants_.insert(tokens[i].text);
        if (tokens[i - 1].is_keyword("actor")) actors_.insert(tokens[i].text);
        if (tokens[i - 1].is_keyword("data")) declared_.insert(tokens[i].text + "_length");
    }
}

SourceLine LineSource::line_at(int number) const {
    const Span span = Span::of(file_, file_.line_text(number));
    return {std::string_view(text_).substr(span.offset, span.length), span};
}

std::optional<SourceLine> LineSource::next() {
    Frame& frame = frames_.back();
    if (frame.next_line >= frame.end_line || is_exhausted()) return std::nullopt;
    const SourceLine line = line_at(frame.next_line++);
    count_tokens(1 + (frame.macro != nullptr ? line.text.size() / 8 : 0), line.span);
    return line;
}

void LineSource::count_tokens(std::size_t count, Span where) {
    token_count_ += count;
    if (!is_exhausted()) return;
    throw InputError(
        where,
        fmt::format("with its defs and macros pasted in, the program has more than {} words and signs", most_tokens));
}

Cursor LineSource::read(const SourceLine& line) {
    pastes_within_words_ = true;
    return read_tokens(line);
}

Cursor LineSource::read_row(const SourceLine& line) {
    pastes_within_words_ = false;
    return read_tokens(line);
}

Cursor LineSource::read_tokens(const SourceLine& line) {
    Tokens written = paste_arguments(tokenise(line.text, line.span));
    const Span end =
        written.empty() ? line.span : Span{&file_, written.back().span.offset + written.back().span.length, 1};
    Tokens tokens;
    tokens.reserve(written.size() + 1);
    std::vector<std::string_view> active;
    bool is_def = false;
    for (Token& token : written) {
        is_def = is_def || token.is_keyword("def");
        if (is_def) {
            tokens.push_back(std::move(token));
        } else {
            paste_defs(std::move(token), tokens, active);
        }
    }
    note_uses(tokens);
    return {std::move(tokens), end};
}

void LineSource::note_uses(const Tokens& tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (!token.is_word() || (i == 0 && !token.follows_space)) continue;
        uses_.all.insert(token.text);
        if (i + 3 < tokens.size() && tokens[i + 1].is("[") && tokens[i + 2].is_word() && tokens[i + 3].is("]")) {
            uses_.elements.emplace_back(token.text, tokens[i + 2]);
        } else if (i + 1 < tokens.size() && tokens[i + 1].is("[")) {
            uses_.indexed.insert(token.text);
        } else if (i > 0 && (tokens[i - 1].is("<") || tokens[i - 1].is(">") || tokens[i - 1].is("("))) {
            uses_.pointed.insert(token.text);
        }
    }
}

void LineSource::define(const Word& name, Tokens text) {
    if (defs_.size() >= most_defs)
        throw InputError(name.span, fmt::format("a program can have at most {} defs", most_defs));
    // As in batari Basic, the first def of a name has replaced it before a second could.
    if (defs_.emplace(name.text, std::move(text)).second) def_order_.push_back(name.text);
}

void LineSource::paste_defs(Token token, Tokens& out, std::vector<std::string_view>& active) {
    count_tokens(1, token.span);
    const auto is_free = [&](const std::string& name) {
        return std::find(active.begin(), active.end(), name) == active.end();
    };
    const auto paste = [&](const std::string& name, Tokens text) {
        if (active.size() >= deepest_def)
            throw InputError(token.span, fmt::format("defs nest more than {} deep here", deepest_def));
        active.emplace_back(name);
        if (!text.empty()) text[0].follows_space = token.follows_space;
        for (Token& part : text) {
            part.span = token.span;
            paste_defs(std::move(part), out, active);
        }
        active.pop_back();
    };
    if (!token.is_word() || defs_.empty()) return out.push_back(std::move(token));
    if (const auto def = defs_.find(token.text); def != defs_.end() && is_free(def->first))
        return paste(def->first, def->second);
    if (!pastes_within_words_ || is_declared(token.text) ||
        actors_.contains(token.text.substr(0, token.text.find('.'))) || known_names_.contains(token.text) ||
        is_built_in_word(token.text)) {
        return out.push_back(std::move(token));
    }
    for (const std::string& name : def_order_) {
        const std::size_t at = token.text.find(name);
        if (at == std::string::npos || !is_free(name)) continue;
        std::string text = token.text.substr(0, at);
        for (const Token& part : defs_.at(name)) text += (part.follows_space ? " " : "") + part.text;
        return paste(name, tokenise(text + token.text.substr(at + name.size()), token.span));
    }
    out.push_back(std::move(token));
}

bool LineSource::record_macro(const Word& name, std::vector<std::string> parameters) {
    Macro macro{.first_line = frames_.back().next_line, .parameters = std::move(parameters)};
    bool is_in_block = false;
    while (const auto line = next()) {
        if (line->is_end() && !is_in_block) {
            macro.end_line = frames_.back().next_line - 1;
            if (!macros_.emplace(name.text, std::move(macro)).second) {
                throw InputError(name.span, fmt::format("there is already a macro `{}`", name.text));
            }
            return true;
        }
        const Tokens tokens = tokens_or_none(*line);
        if (!tokens.empty() && tokens[0].is_word() && !tokens[0].follows_space &&
            is_in_block == tokens[0].text.starts_with('.')) {
            macro.labels.insert(tokens[0].text.substr(is_in_block ? 1 : 0));
        }
        is_in_block = is_in_block ? !line->is_end() : opens_block(tokens);
    }
    return false;
}

void LineSource::enter_macro(const Word& name, std::vector<Tokens> arguments) {
    const Macro& macro = macros_.at(name.text);
    if (std::any_of(frames_.begin(), frames_.end(), [&](const Frame& frame) { return frame.macro == &macro; })) {
        throw InputError(name.span, fmt::format("the macro `{}` calls itself, so it would never end", name.text));
    }
    if (frames_.size() > deepest_macro)
        throw InputError(name.span, fmt::format("macros nest more than {} deep here", deepest_macro));
    if (arguments.size() < macro.parameters.size()) {
        throw InputError(name.span, fmt::format("the macro `{}` takes {} arguments, not {}", name.text,
                                                macro.parameters.size(), arguments.size()));
    }
    frames_.push_back({macro.first_line, macro.end_line, &macro, std::move(arguments), ++macro_calls_});
}

std::string LineSource::label_name(const std::string& written) const {
    const Frame& frame = frames_.back();
    if (frame.macro == nullptr || !frame.macro->labels.contains(written)) return written;
    return fmt::format("{}__{}", written, frame.call_number);
}

const Tokens* LineSource::argument_named(std::string_view name) const {
    const Frame& frame = frames_.back();
    const auto found = std::find(frame.macro->parameters.begin(), frame.macro->parameters.end(), name);
    if (found == frame.macro->parameters.end()) return nullptr;
    return &frame.arguments[static_cast<std::size_t>(found - frame.macro->parameters.begin())];
}

Tokens LineSource::paste_arguments(Tokens tokens) const {
    const Frame& frame = frames_.back();
    if (frame.macro == nullptr) return tokens;
    Tokens pasted;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const Tokens* argument = token.is_word() ? argument_named(token.text) : nullptr;
        // Straight after a value, {1} is a bit of it.
        const bool follows_value = i > 0 && !token.follows_space &&
                                   (tokens[i - 1].is_word() || tokens[i - 1].is("]") || tokens[i - 1].is("}"));
        if (token.is("{") && !follows_value && i + 2 < tokens.size() && tokens[i + 2].is("}")) {
            const std::size_t number = whole_number(tokens[i + 1].text);
            if (number == 0 || number > frame.arguments.size()) {
                throw InputError(token.span.through(tokens[i + 2].span),
                                 fmt::format("the macro was called without an argument {{{}}}", tokens[i + 1].text));
            }
            argument = &frame.arguments[number - 1];
            i += 2;
        }
        if (argument == nullptr) {
            pasted.push_back(token);
            continue;
        }
        pasted.insert(pasted.end(), argument->begin(), argument->end());
        pasted[pasted.size() - argument->size()].follows_space = token.follows_space;
    }
    return pasted;
}

std::string LineSource::argument_as_assembly(const Tokens& argument, bool marks_constants) const {
    const std::string& first = argument[0].text;
    const bool is_constant = constants_.contains(first) || !(is_letter(first[0]) || first[0] == '_' || first[0] == '#');
    std::string text = marks_constants && is_constant ? "#" : "";
    for (const Token& token : argument) text += token.text;
    return text;
}

Word LineSource::assembly(const SourceLine& line) const {
    const Frame& frame = frames_.back();
    if (frame.macro == nullptr) return {std::string(line.text), line.span};
    std::string text;
    for (std::string_view rest = line.text; !rest.empty();) {
        std::size_t length = 1;
        while ((is_word_character(rest[0]) || rest[0] == '.') && length < rest.size() &&
               is_word_character(rest[length]))
            ++length;
        const std::size_t number = rest[0] == '{' ? whole_number(rest.substr(1, rest.find('}') - 1)) : 0;
        if (number > 0 && number <= frame.arguments.size()) {
            length = std::min(rest.find('}'), rest.size() - 1) + 1;
            text += argument_as_assembly(frame.arguments[number - 1], !text.ends_with('#'));
        } else if (const Tokens* argument = argument_named(rest.substr(0, length))) {
            text += argument_as_assembly(*argument, false);
        } else {
            text += rest[0] == '.' ? "." + label_name(std::string(rest.substr(1, length - 1)))
                                   : std::string(rest.substr(0, length));
        }
        rest.remove_prefix(length);
    }
    return {text, line.span};
}

}  // namespace woodgrain::compiler
