; The pieces of a unit. Each adds its cycles to wg_cycle, and one for an object that is left out makes no code.
;
; Each object has a countdown, which starts at its y and loses 1 a unit. The object shows while the
; countdown is no more than its height, and for a player the countdown is also the row of its table.

wg_player0_count = temp2
wg_player1_count = temp3
wg_missile0_count = temp4
wg_missile1_count = temp5
wg_ball_count = temp6

; The height with bit 1 flipped. Taking it from the height moves the carry to bit 1, and never overflows.
wg_missile0_twin = stack1
wg_missile1_twin = stack2

; The compiler defines wg_missile0_unused and its like for an object that the program never shows.
wg_has_missile0 set 1
wg_has_missile1 set 1
wg_has_ball set 1
    ifconst wg_missile0_unused
wg_has_missile0 set 0
    endif
    ifconst playercolors
wg_has_missile0 set 0
    endif
    ifconst no_blank_lines
wg_has_missile0 set 0
    endif
    ifconst wg_missile1_unused
wg_has_missile1 set 0
    endif
    ifconst player1colors
wg_has_missile1 set 0
    endif
    ifconst wg_ball_unused
wg_has_ball set 0
    endif

    mac wg_start_count
    if wg_has_{1}
    lda {1}y
    sta wg_{1}_count
    wg_took 6
    endif
    endm

    mac wg_make_twin
    if wg_has_{1}
    lda {1}height
    eor #%10
    sta wg_{1}_twin
    endif
    endm

; Sets the carry if object {1} shows in this unit.
    mac wg_count
    if wg_has_{1}
    lda {1}height
    dcp wg_{1}_count
    wg_took 8
    endif
    endm

; Switches object {1} on or off by the carry, through register {2}.
    mac wg_enable
    if wg_has_{1}
    rol
    rol
    sta {2}
    wg_took 7
    endif
    endm

; Both of those, in a cycle less.
    mac wg_enable_by_twin
    wg_count {1}
    if wg_has_{1}
    sbc wg_{1}_twin
    sta {2}
    wg_took 6
    endif
    endm

; Loads the next row of player {1} into A and its number into Y. Label {2} is a wg_no_player.
    mac wg_fetch_player
    lda player{1}height
    dcp wg_player{1}_count
    bcc {2}
    ldy wg_player{1}_count
    lda (player{1}pointer),y
    wg_took 18
    endm

; The other way through wg_fetch_player, as long, and back to label {1}: no shape, and the colour of row 0.
    mac wg_no_player
    lda #0
    tay
    bcc {1}
    endm

; Shows the row that was fetched, and with it what waits for player0 and the ball.
    mac wg_show_player1
    sta GRP1
    wg_took 3
    ifconst player1colors
    lda (player1color),y
    sta COLUP1
    wg_took 8
    endif
    endm

; Ends on cycle {1}.
    mac wg_color_player0
    ifconst playercolors
    lda player0colorstore
    wg_took 3
    wg_store_by COLUP0, {1}
    endif
    wg_until {1}
    endm

    mac wg_fetch_player0_color
    ifconst playercolors
    lda (player0color),y
    sta player0colorstore
    wg_took 8
    endif
    endm

; From cycle 0 of a lower line to label {1} on cycle 17; label {2} stands 7 cycles before that one.
; `paddle` counts the units in which the paddle's capacitor is full.
    mac wg_sample_paddle
    ldy currentpaddle
    lda INPT0,y
    bpl {2}
    inc paddle
    jmp {1}
    endm

; Loads byte {2} of the playfield's row into register {1}: the row that X indexes, or else the last.
    mac wg_fetch_quarter
    if wg_x_is_row
    ld{1} wg_indexed_row+{2},x
    else
    ld{1}.w wg_indexed_row+128+{2}
    endif
    wg_took 4
    endm

    mac wg_draw_quarter
    wg_fetch_quarter y, {1}
    sty {2}
    wg_took 3
    endm

; A line of the playfield. Keeps A and the carry. Only on cycle 48 does PF2 change between the screen's halves.
    mac wg_draw_row
    wg_until 20
    wg_draw_quarter 0, PF1L
    wg_draw_quarter 1-pfadjust, PF2L
    wg_draw_quarter 3, PF1R
    wg_draw_quarter 2-pfadjust, PF2R
    endm

; The same with the ball's wg_count, from cycle 17. Takes {1} cycles more than it must, 0 or 1.
    mac wg_draw_row_and_count_ball
    if wg_has_ball
    lda ballheight
    wg_took 3
    endif
    wg_draw_row
    if wg_has_ball
        if {1}
    dcp.w wg_ball_count
        else
    dcp wg_ball_count
        endif
    wg_took 5+{1}
    endif
    endm
