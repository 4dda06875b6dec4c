// A checked expression: every name is an address or a number, and every step gives one byte or a pair of them.
// As a condition, a value is true unless it is zero.
#pragma once

#include <cstdint>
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
        constant,         // operand
        load,             // the byte at operand
        indexed,          // the byte at operand + parts[0], or in the helper's table
        arithmetic,       // parts[0] op parts[1]
        bit_mask,         // 1 << (parts[0] mod 8); of an element, the operand is its bit array
        choice,           // parts[1] if parts[0] holds, or else parts[2]
        random,           // steps rand
        stream,           // sread of the pointer at operand
        call,             // of `function`, with parts
        routine,          // what the helper's routine makes of parts[0] in A and parts[1] in Y
        signed_division,  // parts[0] op parts[1], with `signs`
        high_byte,        // of the pair parts[0]
        low_byte,         // of the same
        score_order,      // 0, 1 or 2, as the score is less than the pair parts[0], the same or greater
        // These are pairs, which number.h makes.
        pair,             // the high byte parts[0], and the low byte parts[1]
        sign_extension,   // of the byte parts[0]
        widened,          // the 4.4 byte parts[0] as 8.8
        pair_arithmetic,  // parts[0] op parts[1], with `signs`
        // These are only conditions; as_number() makes them 1 or 0.
        comparison,         // parts[0] op parts[1]
        pair_comparison,    // the same of pairs, with `=`, `>=` or `>`
        logical,            // parts[0] && parts[1], or ||
        inverse,            // not parts[0]
        playfield_test,     // pfread(parts[0], parts[1])
        virtual_collision,  // of the players numbered parts[0] and parts[1]
    };

    // Which sides of a division or a comparison may be negative.
    struct Signs {
        bool left = false;
        bool right = false;

        bool operator==(const Signs&) const = default;
    };

    Kind kind = Kind::constant;
    Operand operand;
    Operator op = Operator::add;
    bool is_decimal = false;  // a packed decimal sum or difference
    Signs signs{false, false};
    SymbolId function = SymbolId::none;
    std::vector<Value> parts;
    std::shared_ptr<const Helper> helper;
    // Of a call that is these statements instead. Its result is parts[0] after them, or else what they leave in A.
    std::shared_ptr<const std::vector<bound::Statement>> steps;

    template <typename... Parts>
    static Value node(Kind kind, Operator op, Parts... parts) {
        Value value{.kind = kind, .op = op};
        value.parts.reserve(sizeof...(parts));
        (value.parts.push_back(std::move(parts)), ...);
        return value;
    }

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
    // Whether it is a pair whose bytes share one index, which is worked out once.
    bool is_element_pair() const;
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

// Exactly, but for BASIC's rule that dividing by 0 changes nothing.
std::int64_t apply_operator(Operator op, std::int64_t a, std::int64_t b);

// The comparison that says the same with its sides exchanged.
Operator mirrored(Operator op);

}  // namespace woodgrain::compiler
