// How each kernel wants a sprite's picture laid out and pointed at.
#pragma once

#include <set>

#include "compiler/sema/checked_program.h"

namespace woodgrain::compiler::animation {

struct SpriteRules {
    KernelKind kernel = KernelKind::standard;
    bool is_bottom_first = true;
    int height_bias = 0;               // playerNheight, less the number of rows
    bool player0_needs_blank = false;  // a zero before its rows, where its pointer points
    bool may_cross_pages = false;
    int least_low_byte = 0;
    std::set<int> coloured;  // the sprites that take a colour for each row
    // What a virtual sprite's x and y must be over player0's, for the same place on screen.
    int virtual_x = 0;
    int virtual_y = 0;
    int hidden_player0_y = 0;
    int hidden_y = 0;
    bool wraps_round = false;  // so that a tall hidden sprite would show at the top

    static SpriteRules of(const CheckedProgram& checked);

    Operand high_byte_of_pointer(const Operand& address) const;
};

}  // namespace woodgrain::compiler::animation
