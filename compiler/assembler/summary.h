// What a piece of assembly defines, names and does, as far as its text shows without assembling it.
//
// Conditions are not decided and macros are not expanded: every line counts once, where it is written.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/assembler/statement.h"
#include "compiler/assembler/value.h"
#include "support/source.h"

namespace woodgrain::assembler {

// An operand in postfix order. It is empty if its value depends on where it is assembled, or on a macro's argument.
struct Expression {
    struct Term {
        std::string symbol;  // or else a number, unless there is an operator
        std::int64_t number = 0;
        std::optional<Operator> op;
    };
    using Lookup = std::function<std::optional<std::int64_t>(const std::string& symbol)>;

    std::vector<Term> terms;

    // Nothing if it is empty, or if `value_of` lacks one of its symbols.
    std::optional<std::int64_t> evaluate(const Lookup& value_of) const;
    // The symbol, if it is one and nothing more; otherwise "".
    std::string_view lone_symbol() const { return terms.size() == 1 ? std::string_view(terms[0].symbol) : ""; }
};

enum class Use : std::uint8_t {
    read,
    written,
    modified,  // read, then written, as by `inc`
    called,
    jumped_to,      // by `jmp` or a branch
    address_taken,  // its value is used: in an immediate operand, data, an equate or another directive
    tested,         // by `ifconst`, `ifnconst` or `ifndef`
    expanded,       // it is a macro
    unknown,        // in a macro's argument, or a part of a name that is put together
};

// A name's span is the name alone, or its whole line if a BASIC macro's argument supplied it.
struct Definition {
    enum class Kind : std::uint8_t {
        label,
        equate,    // `=`, `equ` or `eqm`
        variable,  // `set`, `setstr` or `setsym`, so it may have other values elsewhere
        macro,
    };

    std::string name;
    Span span;
    std::size_t line = 0;  // an index into Summary::lines
    Kind kind = Kind::label;
    bool is_in_macro = false;
    Expression value;  // of an equate or a variable

    // A symbol that the whole source sees.
    bool is_global() const { return kind != Kind::macro && !name.starts_with('.') && !name.ends_with('$'); }
};

struct Reference {
    std::string name;
    Span span;
    std::size_t line = 0;
    Use use = Use::unknown;   // a pointer is `read`, whatever is done through it
    bool is_indexed = false;  // X or Y is added to it
};

// An instruction's operand, whether it is written with names or with numbers.
struct Access {
    Expression address;  // the pointer's, if `syntax` is indirect
    Span span;
    std::size_t line = 0;
    Use use = Use::read;  // of the byte that is reached in the end
    Syntax syntax = Syntax::address;

    bool is_indirect() const { return syntax >= Syntax::indirect; }
    bool is_indexed() const {
        return syntax == Syntax::indexed_x || syntax == Syntax::indexed_y || syntax == Syntax::indirect_x;
    }
};

struct Include {
    std::string name;
    Span span;
    Operation operation = Operation::include;  // or incbin, or incdir
};

struct Summary {
    struct Outline {
        Operation operation = Operation::none;
        isa::Mnemonic mnemonic = isa::Mnemonic::brk;  // of an instruction
        bool has_label = false;
    };

    std::vector<TextLine> lines;
    std::vector<Outline> outlines;  // one for each line

    // Each in the order of the lines.
    std::vector<Definition> definitions;
    std::vector<Reference> references;
    std::vector<Access> accesses;
    std::vector<Include> includes;

    std::vector<Span> unclosed;  // each `if`, `repeat`, `mac` or `/*` that is still open at the end
    std::vector<Span> stray;     // each `else`, `endif`, `repend` or `endm` that nothing here opened

    int most_pushed = 0;            // in bytes, reading straight down, without what calls take
    bool unbalances_stack = false;  // it may end with more or less on the stack than it found
    bool leaves_decimal = false;    // a `sed` that no `cld` follows
    bool branches_out = false;      // to a label elsewhere, which must stay within reach

    std::span<const Definition> definitions_on(std::size_t line) const;
    std::span<const Reference> references_on(std::size_t line) const;
};

Summary summarise(std::span<const TextLine> lines);

}  // namespace woodgrain::assembler
