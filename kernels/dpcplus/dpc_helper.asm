; The ARM helper, which opens bank 1, and what it needs to know about this build of the kernel.

    include "dpc_helper_code.asm"

; The compiler defines wg_plot_unused and its like for a part that the program never asks for.
    mac wg_optional_part
wg_{1}_entry = $0C00 + (* & $0FFF) + 1
    ifnconst wg_{1}_unused
    wg_arm_{1}
    endif
    endm

;;; section wg_arm_helper keep at $1000
wg_arm_helper
    wg_arm_core

; KernelFacts in kernels/dpcplus/helper/helper.h.
    .word (scoretable & $0FFF) | ((scoretable / 2) & $7000)
    ifconst wg_last_digit
    .byte wg_last_digit / 8
    else
    .byte 15
    endif
    .byte WG_SPRITE_COUNT
    .word wg_plain_pair, wg_settling_pair, wg_moving_pair, wg_last_pair
    .word wg_strobe_23, wg_strobe_28, wg_strobe_33, wg_strobe_38, wg_strobe_43, wg_strobe_48
    .word wg_strobe_53, wg_strobe_58, wg_strobe_63, wg_strobe_68, wg_strobe_73
    .word wg_plot_entry, wg_plot_entry, wg_plot_entry, 0, wg_collision_entry, wg_read_entry, 0, wg_scroll_entry
    .word wg_map_entry

    ds (4 - (* & 3)) & 3, 0
    wg_optional_part plot
    wg_optional_part read
    wg_optional_part collision
    wg_optional_part scroll
    ifnconst wg_has_maps
wg_map_unused = 1
    endif
    wg_optional_part map
