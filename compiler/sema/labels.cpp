#include "compiler/sema/labels.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/syntax/advice.h"
#include "compiler/syntax/keywords.h"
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
    if (number != 1 && number == number_of(current))
        throw InputError(where, fmt::format("`bank {}` has been started already", number));
    return number == 1 ? current : Bank{number};
}

std::string hint_for_label(const CheckedProgram& checked, const std::string& label) {
    if (checked.assembly_labels.contains(label))
        return fmt::format("in assembly, a label for BASIC has a dot: `.{}`", label);
    std::vector<std::string_view> names;
    names.reserve(checked.labels.size());
    for (const auto& [name, info] : checked.labels) names.emplace_back(name);
    if (const std::string nearest = nearest_word(label, names); !nearest.empty())
        return fmt::format("did you mean `{}` (line {})?", nearest, checked.labels.at(nearest).source.line());
    if (const Symbol* symbol = checked.symbols.find(label)) {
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

void declare_labels(CheckedProgram& checked, Messages& messages) {
    Bank bank{1};
    for_each_statement(checked.statements, [&](const Statement& statement) {
        if (const auto* next = statement.as<ast::Bank>()) {
            if (next->number == 1 && bank != Bank{1})
                messages.warn(Warning::slip, statement.span,
                              fmt::format("`bank 1` is ignored, so bank {} goes on", number_of(bank)));
            bank = check_bank(checked.target.cartridge, bank, next->number, statement.span);
        }
        const auto* label = statement.as<ast::Label>();
        if (label == nullptr) return;
        const auto [old, is_new] = checked.labels.emplace(label->name.text, LabelInfo{bank, label->name.span});
        if (is_new) return;
        messages.error(label->name.span, fmt::format("there is already a label `{}`, on line {}", label->name.text,
                                                     old->second.source.line()));
    });
}

const LabelInfo& find_label(const CheckedProgram& checked, const Word& label) {
    if (const auto found = checked.labels.find(label.text); found != checked.labels.end()) return found->second;
    throw InputError::unknown_name(label.text, label.span, fmt::format("there is no label `{}`", label.text),
                                   hint_for_label(checked, label.text));
}

}  // namespace woodgrain::compiler
