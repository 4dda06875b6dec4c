#include "compiler/features/animation/sprite_rules.h"

#include "compiler/codegen/kernels/dpcplus_chip.h"

namespace woodgrain::compiler::animation {

SpriteRules SpriteRules::of(const CheckedProgram& checked) {
    const Target& target = checked.target;
    if (target.kernel->kind == KernelKind::dpc_plus) {
        return {.kernel = KernelKind::dpc_plus,
                .is_bottom_first = false,
                .may_cross_pages = true,
                .coloured = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9},
                .hidden_player0_y = 224,
                .hidden_y = 224,
                .wraps_round = true};
    }
    if (target.kernel->kind == KernelKind::multisprite) {
        // batari Basic's own kernel takes a sprite's y from the low byte of its pointer alone.
        return {.kernel = KernelKind::multisprite,
                .height_bias = 1,
                .player0_needs_blank = true,
                .least_low_byte = checked.runtime.replaces("multisprite_kernel.asm") ? 90 : 0,
                .virtual_x = 8,
                .virtual_y = -2,
                .hidden_player0_y = 200,
                .hidden_y = 100};
    }
    SpriteRules rules{.height_bias = -1, .hidden_player0_y = 200, .hidden_y = 200};
    if (target.has("playercolors")) rules.coloured.insert(0);
    if (target.has("player1colors")) rules.coloured.insert(1);
    return rules;
}

Operand SpriteRules::high_byte_of_pointer(const Operand& address) const {
    return kernel == KernelKind::dpc_plus ? dpc_pointer_high(address) : address.high_byte();
}

}  // namespace woodgrain::compiler::animation
