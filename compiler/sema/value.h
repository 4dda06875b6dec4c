// A checked expression: every name is an address or a number, and every step gives one byte.
// As a condition, a value is true unless it is zero.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "compiler/isa/operand.h"
#include "compiler/syntax/ast.h"

namespace woodgrain::compiler {

struct Context;
namespace bound {
struct Statement;
}

// A table or a routine of the compiler's own that a value needs. Each bank that works the value out gets a copy.
struct Helper {
    std::string name;
    std::vector<Operand> table;
    int offset = 0;  // of the entry for index 0
    std::function<void(Context&)> write_routine;
};

struct Value {
    enum class Kind {
        constant,    // operand
        load,        // the byte at operand
        indexed,     // the byte at operand + parts[0], or in the helper's table
        arithmetic,  // parts[0] op parts[1]
        bit_mask,    // 1 << (parts[0] mod 8); of an element, the operand is its bit array
        choice,      // parts[1] if parts[0] holds, or else parts[2]
        random,      // steps rand
        stream,      // sread of the pointer at operand
        call,        // of `function`, with parts
        routine,     // what the helper's routine makes of parts[0] in A and parts[1] in Y
        // These are only conditions; as_number() makes them 1 or 0.
        comparison,         // parts[0] op parts[1]
        logical,            // parts[0] && parts[1], or ||
        inverse,            // not parts[0]
        playfield_test,     // pfread(parts[0], parts[1])
        virtual_collision,  // of the players numbered parts[0] and parts[1]
    };

    Kind kind = Kind::constant;
    Operand operand;
    Operator op = Operator::add;
    bool is_decimal = false;  // a packed decimal sum or difference
    SymbolId function = SymbolId::none;
    std::vector<Value> parts;
    std::shared_ptr<const Helper> helper;
    // Of a call that is these statements instead. Its result is parts[0] after them, or else what they leave in A.
    std::shared_ptr<const std::vector<bound::Statement>> steps;

    // These fold what is known.
    static Value constant(Operand number);
    static Value constant(int number);
    static Value load(Operand address);
    static Value indexed(Operand base, Value index);
    static Value look_up(Helper table, Value index);
    static Value arithmetic(Operator op, Value left, Value right, bool is_decimal = false);
    static Value bit_mask(Value number);
    static Value choice(Value condition, Value if_true, Value if_false);
    static Value comparison(Operator op, Value left, Value right);
    static Value logical(Operator op, Value left, Value right);
    static Value inverse(Value condition);
    static Value as_number(Value condition);

    std::optional<int> known() const { return kind == Kind::constant ? operand.value : std::nullopt; }
    bool is_arithmetic(Operator wanted) const { return kind == Kind::arithmetic && op == wanted && !is_decimal; }
    bool is_plain() const { return kind == Kind::constant || kind == Kind::load; }
    // Whether one instruction can take it as its operand, at most after an ldx.
    bool is_simple() const { return is_plain() || (kind == Kind::indexed && parts[0].is_plain()); }
    // Whether working it out changes anything.
    bool has_effects() const;

    template <typename Predicate>
    bool contains(const Predicate& matches) const {
        if (matches(*this)) return true;
        for (const Value& part : parts) {
            if (part.contains(matches)) return true;
        }
        return false;
    }

    bool operator==(const Value&) const = default;
};

// A checked 8.8 expression.
struct WideValue {
    enum class Kind {
        bytes,       // whole and fraction
        widened,     // the signed 4.4 value in whole
        sum,         // parts[0] + parts[1]
        difference,  // parts[0] - parts[1]
        product,     // parts[0] * whole
        quotient,    // parts[0] / whole, unsigned
    };

    Kind kind = Kind::bytes;
    Value whole;
    Value fraction;  // a constant or a load
    std::vector<WideValue> parts;
};

}  // namespace woodgrain::compiler
