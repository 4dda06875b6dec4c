#include "compiler/sema/declaration_checks.h"

#include <fmt/core.h>

#include "support/diagnostics.h"

namespace woodgrain::compiler {

int constant_number(const Symbols& symbols, const Expr& expr, std::string_view what, int least, int most) {
    const Symbol* symbol = expr.symbol != SymbolId::none ? &symbols[expr.symbol] : nullptr;
    const bool is_variable = symbol != nullptr && symbol->kind != SymbolKind::constant;
    const std::optional<int> value = is_variable ? std::nullopt : symbols.evaluate(expr).value;
    if (!value) throw InputError(expr.span, fmt::format("{} must be a number or a constant", what));
    if (*value < least || *value > most) {
        throw InputError(expr.span, fmt::format("{} must be from {} to {}, not {}", what, least, most, *value));
    }
    return *value;
}

void fail_repeated(std::string_view kind, const Word& name, const Word& earlier) {
    throw InputError(name.span, fmt::format("there is already {} `{}`", kind, name.text),
                     fmt::format("it is on line {}", earlier.span.line()));
}

}  // namespace woodgrain::compiler
