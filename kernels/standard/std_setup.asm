; What the standard kernel's files share: the playfield's measurements and start-up.
; It stands apart from them so that a program may replace any one of them.

    include "kernel_macros.h"

; A unit is two scanlines.
    ifconst pfrowheight
wg_row_height = pfrowheight
    else
        ifconst pfres
wg_row_height = 96 / pfres
        else
wg_row_height = 8
        endif
    endif

    ifconst pfres
wg_playfield_size = pfres * pfwidth
    else
wg_playfield_size = 12 * pfwidth
    endif

; Loops index the rows so that the last four bytes come at 128, where the sign flag ends the loop.
; pfcolortable and pfheighttable are biased by the same index.
wg_first_index = 132 - wg_playfield_size
wg_indexed_row = playfield - wg_first_index

; Add this to a playfield address to write there.
    ifconst superchip
wg_write = -128
    else
wg_write = 0
    endif

    mac KERNEL_SETUP
    lda #wg_row_height
    sta playfieldpos
    endm
