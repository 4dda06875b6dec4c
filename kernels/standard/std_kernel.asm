; The standard kernel's picture: the play area, then a minikernel if there is one, then the score.
;
; The play area is drawn in units of two scanlines, an upper and a lower, without WSYNC: every path through
; a unit takes exactly 152 cycles. The assembler keeps the count in wg_cycle and fills the gaps, so a unit is
; put together from only the pieces that the program needs. A store that ends on cycle c shows from pixel
; 3c - 68, so up to 22 it is unseen.

    include "std_objects.h"

wg_units_left = temp1                   ; in this playfield row

wg_has_gaps set 1                       ; a blank line ends each row
    ifconst no_blank_lines
wg_has_gaps set 0
    endif

; The compiler defines wg_rows_stay_put for a program that never changes playfieldpos.
wg_shows_hidden_row set 1
    ifconst wg_rows_stay_put
wg_shows_hidden_row set 0
    endif
    ifconst PFheights
wg_shows_hidden_row set 0
    endif

; Where two cycles can be spared, one loop draws the whole play area: the step past the last row overflows,
; and the loop tests that flag. Otherwise the last lines have code of their own.
wg_is_one_loop set (wg_shows_hidden_row == 0) && wg_first_index < 128
    if wg_has_gaps
        ifconst PFcolors
wg_is_one_loop set 0
        endif
        ifconst PFheights
wg_is_one_loop set 0
        endif
        ifconst PFcolorandheight
wg_is_one_loop set 0
        endif
    else
        ifconst readpaddle
wg_is_one_loop set 0
        endif
        ifconst kernelmacrodef
wg_is_one_loop set 0
        endif
    endif
wg_draws_last_row = wg_shows_hidden_row || ((wg_has_gaps == 0) && (wg_is_one_loop == 0))

; A gap that reads tables ends a cycle late, which missile1 wins back.
wg_gap_delay = wg_has_gaps && wg_has_ball && (wg_is_one_loop == 0)
    if wg_is_one_loop
wg_player1_cycle = 58
    else
wg_player1_cycle = 60 + wg_gap_delay
    endif

; The timer measures the picture, whose height varies, in ticks of 64 cycles, so the deadline of the overscan
; is uncertain by a tick. Starting on this cycle keeps every possible deadline within the frame's last line.
wg_pal set 0
    ifconst vblank_time
wg_pal set vblank_time == 58
    endif
    if wg_pal
wg_timer_cycle = 31
    else
wg_timer_cycle = 15
    endif

    include "std_ending.h"

;;; section kernel
kernel
    sta WSYNC
    ldx #255
    stx VDELP0                          ; player0 and the ball wait for player1, so that
    stx VDELBL                          ; they can be written in mid-line
    wg_at 8
    wg_until wg_timer_cycle-4
    stx TIM64T
    wg_make_twin missile0
    if wg_gap_delay
    wg_make_twin missile1
    endif
    inx
    ifconst readpaddle
    stx paddle
    endif
    ifconst shakescreen
    bit shakescreen
    bmi wg_unshaken_top
    sta WSYNC
wg_unshaken_top
    endif
    if wg_is_one_loop
    clv
    endif

    sta WSYNC
    stx GRP0
    stx GRP1
    stx PF1L
    stx PF2
    stx CXCLR
    ldx player0y
    dex                                 ; its rows are fetched a unit before they show
    stx wg_player0_count
    lda player1y
    sta wg_player1_count
    lda playfieldpos
    sta wg_units_left
    wg_at 35
    wg_start_count missile0
    wg_start_count missile1
    wg_start_count ball
    ldx #wg_first_index
    wg_took 2
    wg_until wg_player1_cycle-3
    jmp wg_first_unit

    include "std_rows.asm"
    include "std_last_row.asm"
    include "std_below.asm"
