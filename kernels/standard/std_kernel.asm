; The standard kernel's picture: the play area, then a minikernel if there is one, then the score.
;
; The play area is drawn in units of two scanlines, an upper and a lower, without WSYNC: every path through
; a unit takes exactly 152 cycles. A comment gives an instruction's cycles, then the cycle of the scanline
; on which it ends. A store that ends on cycle c shows from pixel 3c - 68, so up to 22 it is unseen.
;
; Each object has a countdown, which starts at its y and loses 1 a unit. The object shows while the
; countdown is no more than its height, and for a player the countdown is also the row of its table.

wg_units_left = temp1                   ; in this playfield row
wg_player0_count = temp2
wg_player1_count = temp3
wg_missile0_count = temp4
wg_missile1_count = temp5
wg_ball_count = temp6

; Height + 2. Taking it from the height after a comparison moves the carry into bit 1, the enable bit.
wg_missile0_bias = stack1
wg_ball_bias = stack2

    ifconst player1colors
wg_has_missile1 = 0
    else
wg_has_missile1 = 1
    endif

    ifconst playercolors
wg_has_missile0 = 0
    else
        ifconst no_blank_lines
wg_has_missile0 = 0
        else
wg_has_missile0 = 1
        endif
    endif

; The compiler defines wg_rows_stay_put for a program that never changes playfieldpos.
wg_shows_hidden_row set 1
    ifconst wg_rows_stay_put
wg_shows_hidden_row set 0
    endif
    ifconst PFheights
wg_shows_hidden_row set 0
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

; 18 cycles. Loads the next row of player {1} into A and its number into Y. Label {2} is a wg_no_player.
    mac wg_fetch_player
    lda player{1}height                 ; 3  3
    dcp wg_player{1}_count              ; 5  8
    bcc {2}                             ; 2 10
    ldy wg_player{1}_count              ; 3 13
    lda (player{1}pointer),y            ; 5 18
    endm

; The other way through wg_fetch_player, back to label {1}: no shape, and the colour of row 0.
    mac wg_no_player
    lda #0                              ; 2 13
    tay                                 ; 2 15
    bcc {1}                             ; 3 18
    endm

; 14 cycles.
    mac wg_draw_missile0
    lda missile0height                  ; 3  3
    dcp wg_missile0_count               ; 5  8
    sbc wg_missile0_bias                ; 3 11
    sta ENAM0                           ; 3 14
    endm

; 17 cycles from the start of a lower line to label {1}; label {2} stands 7 cycles before that one.
; `paddle` counts the units in which the paddle's capacitor is full.
    mac wg_sample_paddle
    ldy currentpaddle                   ; 3  3
    lda INPT0,y                         ; 4  7
    bpl {2}                             ; 2  9
    inc paddle                          ; 5 14
    jmp {1}                             ; 3 17
    endm

;;; section kernel
kernel
    sta WSYNC
    lda #255                            ; 2  2
    sta VDELP0                          ; 3  5   player0 and the ball wait for player1, so that
    sta VDELBL                          ; 3  8   they can be written in mid-line
    sleep wg_timer_cycle-12
    sta TIM64T                          ; 4 31 at most
    if wg_has_missile0
    lda missile0y                       ; 3 34
    sta wg_missile0_count               ; 3 37
    ldx missile0height                  ; 3 40
    inx                                 ; 2 42
    inx                                 ; 2 44
    stx wg_missile0_bias                ; 3 47
    endif
    if wg_has_missile1
    lda missile1y                       ; 3 50
    sta wg_missile1_count               ; 3 53
    endif
    ifconst readpaddle
    lda #0
    sta paddle
    endif
    ifconst shakescreen
    bit shakescreen
    bmi wg_unshaken_top
    sta WSYNC
wg_unshaken_top
    endif

    sta WSYNC
    lda #0                              ; 2  2
    sta GRP0                            ; 3  5
    sta GRP1                            ; 3  8
    sta PF1L                            ; 3 11
    sta PF2                             ; 3 14
    sta CXCLR                           ; 3 17
    ldx player0y                        ; 3 20
    dex                                 ; 2 22   its rows are fetched a unit before they show
    stx wg_player0_count                ; 3 25
    lda player1y                        ; 3 28
    sta wg_player1_count                ; 3 31
    lda bally                           ; 3 34
    sta wg_ball_count                   ; 3 37
    ldx ballheight                      ; 3 40
    inx                                 ; 2 42
    inx                                 ; 2 44
    stx wg_ball_bias                    ; 3 47
    lda playfieldpos                    ; 3 50
    sta wg_units_left                   ; 3 53
    ldx #wg_first_index                 ; 2 55
    nop                                 ; 2 57
    jmp wg_first_unit                   ; 3 60

    include "std_rows.asm"
    include "std_last_row.asm"
    include "std_below.asm"
