// Code for values of two bytes. Where one can't go straight to its place, its high byte is in Y and its low one in X.
#pragma once

#include <functional>

#include "compiler/codegen/emitter.h"
#include "compiler/sema/bound.h"

namespace woodgrain::compiler {

class ValueCode;

class PairCode {
public:
    explicit PairCode(Context& context);

    void load(const Value& pair);
    // Leaves one of its bytes in A.
    void load_byte(const Value& byte_of_pair);
    void assign(const bound::AssignPair& assignment);
    // Ends the block.
    void branch(const Value& comparison, ir::BlockId if_true, ir::BlockId if_false);

private:
    // Where a sum's first byte goes while its second is worked out. That one is left in A.
    enum class LowByte { dropped, to_x, stored };

    void combine(Operator op, const Value& left, const Value& right, LowByte low, const Value* place = nullptr,
                 bool is_decimal = false);
    void combine_with_registers(Operator op, const Value& left, const Value& right, LowByte low, const Value* place,
                                bool is_decimal, bool takes_one_more = false);
    bool change_in_place(const Value& place, const Value& value);
    void shift(const Value& scaling, const Argument& low);
    void load_scaled(const Value& scaling);
    void load_bytes(const Value& pair);
    void store(const Value& place);
    void push();
    Argument operand(const Value& simple);

    Context& context_;
    Emitter& out_;
    ValueCode& values_;
    Argument scratch_;
    const Value* index_in_x_ = nullptr;  // during one sum
};

}  // namespace woodgrain::compiler
