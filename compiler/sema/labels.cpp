#include "compiler/sema/labels.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/syntax/advice.h"
#include "compiler/syntax/keywords.h"
#include "support/line_name.h"
#include "support/text.h"

namespace woodgrain::compiler {
namespace {

Bank check_bank(const Cartridge& cartridge, Bank current, int number, Span where) {
    const int count = static_cast<int>(cartridge.banks.size());
    if (number < 1 || number > count) {
        throw InputError(
            where,
            fmt::format("there is no bank {}: this cartridge has {}", number,
                        count == 1 ? "no banks" : std::to_string(count)),
            cartridge.name == "DPC+" ? "DPC+ keeps bank 7 for graphics" : "`set romsize` chooses a larger one");
    }
    if (number != 1 && number < number_of(current))
        throw InputError(where, fmt::format("bank {} must come before bank {}", number, number_of(current)));
    return number == 1 ? current : Bank{number};
}

std::string hint_for_label(const Analysis& analysis, const Word& name) {
    const std::string& label = name.text;
    if (analysis.assembly_labels.contains(label))
        return fmt::format("in assembly, a label for BASIC has a dot: `.{}`", label);
    std::vector<std::string_view> names;
    for (const Symbol& symbol : analysis.symbols.all()) {
        if (symbol.kind == SymbolKind::label || symbol.kind == SymbolKind::assembly_label)
            names.emplace_back(symbol.name);
    }
    if (const Symbol* nearest = analysis.symbols.find_label(nearest_word(label, names)))
        return fmt::format("did you mean `{}` ({})?", nearest->name, line_name(nearest->source, name.span));
    if (const Symbol* symbol = analysis.symbols.find(label)) {
        return symbol->kind == SymbolKind::function ? fmt::format("call a function as in `a = {}(1)`", label)
               : symbol->kind == SymbolKind::table  ? "that is a table"
                                                    : "that is a value; `on … goto` chooses a label by one";
    }
    // After `then`, a misspelt statement reads as a label.
    const std::string statement = nearest_word(label, statement_words());
    if (stands_alone(statement)) return did_you_mean(statement);
    return is_one_of(label, {"end", "stop", "exit", "break", "cls"}) ? advice_on_statement(label) : "";
}

}  // namespace

void declare_labels(Analysis& analysis) {
    Messages& messages = analysis.messages;
    Bank bank{1};
    for_each_statement(analysis.syntax, [&](const Statement& statement) {
        if (const auto* next = statement.as<ast::Bank>()) {
            if (next->number == 1 && bank != Bank{1})
                messages.warn(Warning::slip, statement.span,
                              fmt::format("`bank 1` is ignored, so bank {} goes on", number_of(bank)));
            if (!messages.attempt(
                    [&] { bank = check_bank(analysis.target.cartridge, bank, next->number, statement.span); }))
                messages.close();
        }
        const auto* label = statement.as<ast::Label>();
        if (label == nullptr) return;
        if (const Symbol* old = analysis.symbols.find_label(label->name.text)) {
            messages.error(label->name.span, fmt::format("there is already a label `{}`, on {}", old->name,
                                                         line_name(old->source, label->name.span)));
        }
        analysis.symbols.add_label(SymbolKind::label, label->name, bank);
    });
}

const Symbol& find_label(const Analysis& analysis, const ast::Destination& to) {
    const std::string& name = to.label.text;
    const Symbol* label = analysis.symbols.find_label(name);
    if (label == nullptr) {
        throw InputError::unknown_name(name, to.label.span, fmt::format("there is no label `{}`", name),
                                       hint_for_label(analysis, to.label));
    }
    const int bank = number_of(label->bank.value_or(Bank{1}));
    if (!to.bank || *to.bank == bank) return *label;
    if (analysis.target.has_automatic_banks)
        throw InputError(to.bank_span, "this program has no `bank` line, so its banks are chosen for it",
                         fmt::format("leave out `{}`", to.bank_span.text()));
    throw InputError(
        to.bank_span, fmt::format("`{}` is in bank {}, not bank {}", name, bank, *to.bank),
        analysis.target.cartridge.has_banks() ? fmt::format("write `bank{}`", bank) : "this cartridge has no banks");
}

}  // namespace woodgrain::compiler
