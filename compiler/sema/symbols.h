// Everything that has a name: the kernel's, the program's, and what its assembly defines.
#pragma once

#include <deque>
#include <string>
#include <unordered_map>

#include "compiler/isa/operand.h"
#include "compiler/syntax/ast.h"
#include "compiler/syntax/expr.h"
#include "compiler/targets/assembly_files.h"
#include "compiler/targets/target.h"
#include "support/text.h"

namespace woodgrain::compiler {

enum class SymbolKind {
    // Values can name these.
    variable,
    fixed_4_4,
    fixed_8_8,
    constant,
    table,
    function,
    assembly,  // whatever the program's assembly, or the kernel's, defines
    // These have names of their own.
    label,
    assembly_label,  // defined there, with a dot
    def,
    macro,
    object,  // a feature's, such as a sheet or an actor
};

struct Symbol {
    SymbolKind kind = SymbolKind::variable;
    Operand operand;                // its name, with its address or value
    Operand fraction;               // the address of an 8.8 variable's second byte
    Operand definition;             // what the assembly must set it to; empty if a label or the kernel's header does
    Span source;                    // nowhere for the kernel's names
    std::optional<Bank> bank;       // of a table, function or label
    int length = 0;                 // of a table
    bool is_hex = false;            // a constant written with $, which the score takes as packed digits
    bool is_address_taken = false;  // or assembly names it
    // Of a `var` or a parameter, whose `length` is 0 unless it is an array. An array of two-byte values is two arrays.
    bool is_var = false;
    bool is_local = false;
    ast::Type type = ast::Type::byte;
    Operand high;       // a word's second byte; `operand` is its low one
    int first_bit = 0;  // of a lone bit; an array's element N is bit N % 8 of byte N / 8
    SymbolId id = SymbolId::none;
    std::string name;

    bool is_value() const { return kind <= SymbolKind::assembly; }
};

class Symbols {
public:
    const Symbol& operator[](SymbolId id) const { return all_[static_cast<std::size_t>(id) - 1]; }
    Symbol& operator[](SymbolId id) { return all_[static_cast<std::size_t>(id) - 1]; }
    const std::deque<Symbol>& all() const { return all_; }

    // Among the names that values can use.
    const Symbol* find(const std::string& name) const;
    // These throw, with a suggestion, if there is none.
    const Symbol& get(const std::string& name, Span use) const;
    const Symbol& get(const Expr& name) const;
    const Symbol* find_label(const std::string& name) const;

    // Throws if the program or the kernel has given the name to a value.
    void check_is_free(const Word& name) const;
    // These replace a symbol of that name, which keeps its id. The assembly never sees a literal's name.
    Symbol& add(const std::string& name, Symbol symbol);
    Symbol& add_literal(const std::string& name, Symbol symbol);
    // Gives the label that has the name already, if there is one.
    const Symbol& add_label(SymbolKind kind, const Word& name, Bank bank);
    SymbolId add_unlisted(SymbolKind kind, const Word& name);

    // The value of a constant expression, in which a variable stands for its address. Throws if it is not one.
    Operand evaluate(const Expr& expr) const;
    // The same, and it must fit a byte.
    Operand evaluate_byte(const Expr& expr) const;

    std::string_view kernel_name;  // for the errors of get()
    // The kernel's own labels. The program may use these names too, and its symbols are then spelt otherwise in
    // assembly.
    WordSet kernel_labels;

private:
    std::deque<Symbol> all_;
    std::unordered_map<std::string, SymbolId> values_;
    std::unordered_map<std::string, SymbolId> labels_;
};

// Throws unless the operand is from -255 to 255, or not known yet.
void check_fits_byte(const Operand& operand, Span where);

}  // namespace woodgrain::compiler
