// The names that values can use: the kernel's, the program's, and those that its assembly defines.
#pragma once

#include <string>
#include <unordered_map>

#include "compiler/ir/operand.h"
#include "compiler/sema/unknown_names.h"
#include "compiler/syntax/ast.h"
#include "compiler/targets/target.h"

namespace woodgrain::compiler {

enum class SymbolKind { variable, fixed_4_4, fixed_8_8, constant, table, function, assembly };

struct Symbol {
    SymbolKind kind = SymbolKind::variable;
    Operand operand;           // its name, with its address or value
    Operand fraction;          // the address of an 8.8 variable's second byte
    Operand definition;        // what the assembly must set it to; empty if a label or the kernel's header does
    Span source;               // nowhere for the kernel's names
    std::optional<Bank> bank;  // of a table or function
    int length = 0;            // of a table
    bool is_hex = false;       // a constant written with $, which the score takes as packed digits
};

class Symbols {
public:
    const Symbol* find(const std::string& name) const;
    // Throws, with a suggestion, if there is none.
    const Symbol& get(const std::string& name, Span use) const;
    Symbol& add(const std::string& name, Symbol symbol);

    // The value of a constant expression, in which a variable stands for its address. Throws if it is not one.
    Operand evaluate(const Expr& expr) const;
    // The same, and it must fit a byte.
    Operand evaluate_byte(const Expr& expr) const;

    const std::unordered_map<std::string, Symbol>& all() const { return symbols_; }

    NameContext context;  // for the errors of get()

private:
    std::unordered_map<std::string, Symbol> symbols_;
};

// Throws unless the operand is from -255 to 255, or not known yet.
void check_fits_byte(const Operand& operand, Span where);

}  // namespace woodgrain::compiler
