// Code that works out byte values and conditions. Any of it may spoil X, Y and the flags.
#pragma once

#include <span>

#include "compiler/codegen/emitter.h"
#include "compiler/sema/value.h"

namespace woodgrain::compiler {

struct Context;

class ValueCode {
public:
    explicit ValueCode(Context& context);

    void load_a(const Value& value);
    // The same, and Z and N tell of it.
    void load_with_flags(const Value& value);
    void load_x(const Value& value);
    // `place` is a load or an indexed value.
    void assign(const Value& place, const Value& value);
    void step(const Value& place, bool is_up);

    // Puts the first value in A, the second in Y, and the others in temp3 onwards.
    void load_arguments(std::span<const Value> values);

    // Ends the block.
    void branch(const Value& condition, ir::BlockId if_true, ir::BlockId if_false);
    // Sets the flags as `cmp` would with `left` in A.
    void compare(const Value& left, const Value& right);

    // Emits the ldx that a simple value may need, and gives its operand.
    Argument argument_for(const Value& simple);
    // Leaves `left` in A, and gives an operand that holds `right`.
    Argument load_pair(const Value& left, const Value& right);
    // Whether the two can be worked out in either order.
    bool are_independent(const Value& a, const Value& b) const;

private:
    void store(const Value& place, const Value& value);
    void load_arithmetic(const Value& value);
    void load_choice(const Value& value);
    void load_from_stream(const Operand& pointer);
    void call_function(const Value& call);
    void branch_on_comparison(const Value& comparison, ir::BlockId if_true, ir::BlockId if_false);
    void branch_on_signed(const Value& comparison, ir::BlockId if_true, ir::BlockId if_false);
    void branch_on_byte(const Value& value, ir::BlockId if_true, ir::BlockId if_false);
    static bool uses_scratch(const Value& value);

    Context& context_;
    Emitter& out_;
};

}  // namespace woodgrain::compiler
