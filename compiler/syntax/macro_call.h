// One call of a macro: pastes its arguments into the lines of the body, and gives it labels of its own.
#pragma once

#include "compiler/syntax/expr.h"
#include "compiler/syntax/outline.h"
#include "compiler/syntax/token_budget.h"

namespace woodgrain::compiler {

class MacroCall {
public:
    // `number` tells this call from every other. Throws InputError if a named parameter has no argument.
    MacroCall(const Outline& outline, Word name, std::vector<Tokens> arguments, int number);

    const Macro& macro() const { return *macro_; }
    std::string label_name(const std::string& written) const;
    Tokens paste_into_basic(const Tokens& written, TokenBudget& budget) const;
    std::string paste_into_assembly(std::string_view line, TokenBudget& budget) const;

private:
    const Tokens* argument_named(std::string_view name) const;
    Tokens with_properties_apart(const Tokens& tokens) const;
    const Tokens* argument_numbered(std::string_view digits) const;
    std::string as_assembly(const Tokens& argument, bool marks_constants, TokenBudget& budget) const;

    const Outline* outline_;
    const Macro* macro_;
    Word name_;
    std::vector<Tokens> arguments_;
    int number_;
};

}  // namespace woodgrain::compiler
