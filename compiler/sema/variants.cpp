#include "compiler/sema/variants.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/sema/kernel_names.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

bool has_word(std::string_view text, std::string_view word) {
    for (std::size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !is_word_character(text[at - 1])) && (end == text.size() || !is_word_character(text[end])))
            return true;
    }
    return false;
}

// A kernel reads its switches without the program naming them.
bool is_named(const std::string& name, const Analysis& analysis) {
    return analysis.assembly_words.contains(name) ||
           std::ranges::binary_search(kernel_switches(analysis.runtime), std::string_view(name)) ||
           std::ranges::any_of(analysis.basic_files.all(),
                               [&](const SourceFile* file) { return has_word(file->text(), name); });
}

}  // namespace

void apply_definitions(Analysis& analysis) {
    const SourceFile* given = analysis.basic_files.definitions();
    if (given == nullptr) return;
    std::map<std::string, Expr> values;
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        const auto* define = statement.as<ast::Define>();
        if (define != nullptr && statement.span.file == given) values[define->name.text] = define->value;
    });
    WordSet replaced;
    for_each_statement(analysis.syntax, [&](Statement& statement) {
        auto* define = std::get_if<ast::Define>(&statement.content);
        // An array's length is not spelt out, and stays what it is.
        if (define == nullptr || !define->is_constant || !values.contains(define->name.text) ||
            (define->name.text.ends_with("_length") && define->name.span.text() != define->name.text))
            return;
        define->value = values.at(define->name.text);
        if (statement.span.file != given) replaced.insert(define->name.text);
    });
    std::erase_if(analysis.syntax, [&](const Statement& statement) {
        const auto* define = statement.as<ast::Define>();
        return define != nullptr && statement.span.file == given && replaced.contains(define->name.text);
    });
}

void check_definitions(Analysis& analysis) {
    const SourceFile* given = analysis.basic_files.definitions();
    if (given == nullptr) return;
    std::vector<std::string_view> constants;
    for (const Symbol& symbol : analysis.symbols.all()) {
        const bool is_authors = symbol.source.file != nullptr && symbol.source.file != given;
        if (is_authors && symbol.kind == SymbolKind::constant) constants.emplace_back(symbol.name);
        const Symbol* namesake = symbol.kind == SymbolKind::def ? analysis.symbols.find(symbol.name) : nullptr;
        if (namesake != nullptr && namesake->source.file == given) {
            analysis.messages.error(symbol.source, fmt::format("`{}` is a def, which -D can't replace", symbol.name),
                                    "make it a `const`");
        }
    }
    for (const Symbol& symbol : analysis.symbols.all()) {
        if (symbol.source.file != given || is_named(symbol.name, analysis)) continue;
        analysis.messages.warn(Warning::slip, symbol.source, fmt::format("nothing uses `{}`", symbol.name),
                               did_you_mean(nearest_word(symbol.name, constants)));
    }
}

}  // namespace woodgrain::compiler
