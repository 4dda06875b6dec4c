// Variables, blocks and routines as they were written. A block is not nested round its body: its first line, its arms
// and its last line stand among the other statements, and the parser sees to it that they pair up.
#pragma once

#include <optional>
#include <vector>

#include "compiler/syntax/expr.h"

namespace woodgrain::compiler::ast {

enum class Type { byte, signed_byte, bit, word, fixed_8_8, fixed_4_4 };

// One name of a `var`. An array's is followed by the constant `NAME_length`.
struct Var {
    Word name;
    Type type = Type::byte;
    std::optional<Expr> length;
    std::vector<Expr> values;
    bool is_list = false;  // the values are in braces, one for each element
};

enum class BlockKind { if_block, while_loop, do_loop, for_loop, select, sub, function };

// `if`, `while`, `do` or `select`. The value is missing after a mistake, and from a plain `do`.
struct BlockStart {
    BlockKind kind = BlockKind::if_block;
    std::optional<Expr> value;
    bool is_until = false;
};

// `elseif`, `else` or `case`. With no condition and no choices, it takes all that is left.
struct BlockArm {
    struct Choice {
        Operator op = Operator::equal;  // as in `case is > 5`
        Expr first;
        std::optional<Expr> last;
    };

    std::optional<Expr> condition;
    std::vector<Choice> choices;
};

// It closes a routine too. Only `loop` has a condition.
struct BlockEnd {
    BlockKind kind = BlockKind::if_block;
    std::optional<Expr> condition;
    bool is_until = false;
};

struct Exit {
    BlockKind kind = BlockKind::for_loop;
};

// A `sub`, or a `function` with brackets or a type. A label of its name follows it.
struct Routine {
    Word name;
    std::vector<Var> parameters;
    std::optional<Type> result;  // a sub has none
    bool is_faulty = false;      // so its parameters are in doubt
};

// Stands in the place of a statement that a constant test has switched off.
struct SwitchedOff {};

struct Call {
    Expr call;
};

}  // namespace woodgrain::compiler::ast
