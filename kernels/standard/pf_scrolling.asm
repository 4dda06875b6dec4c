; Scrolling the playfield. What leaves at one edge comes back at the other. Each direction has its own entry
; point, so that a program pays only for those that it uses.

; Rotates byte {2} of the row before offset X through the carry, with instruction {1}.
    mac wg_rotate_byte
    ifconst superchip
    lda playfield-pfwidth+{2},x
    {1}
    sta playfield-pfwidth+{2}+wg_write,x
    else
    {1} playfield-pfwidth+{2},x
    endif
    endm

; Rows move a column of bytes at a time, while Y holds the byte that comes round. The moves are written out, up
; to 48 bytes of them; a taller playfield runs through them in several laps, and enters the first partway.
wg_moves = wg_playfield_size / pfwidth - 1
wg_laps = (wg_moves * (4 + 2 * (playfield > $FF)) + 47) / 48 + (wg_moves == 0)
wg_lap_moves = (wg_moves + wg_laps - 1) / wg_laps
wg_skipped_moves = wg_laps * wg_lap_moves - wg_moves
wg_lap_size = wg_lap_moves * pfwidth
wg_bottom_row = playfield + wg_moves * pfwidth

; {1} moves, the first to address wg_target, each from {2} bytes further on.
    mac wg_move_bytes
    repeat {1}
    lda wg_target+{2},x
    sta wg_target+wg_write,x
wg_target set wg_target + {2}
    repend
    endm

; Rotates the rows: the one at {1} goes to {2}, and each other takes the bytes that lie {3} further on.
    mac wg_rotate_rows
.span set wg_laps * wg_lap_size
wg_target set {1} - wg_skipped_moves * {3}
    ldx #pfwidth-1
.column
    ldy {1},x
    if wg_laps > 1 && {3} < 0
    txa
    sbx #256-.span
wg_target set wg_target - .span
    endif
    if wg_skipped_moves
    jmp .first_move
    endif
.lap
    wg_move_bytes wg_skipped_moves, {3}
.first_move
    wg_move_bytes wg_lap_moves-wg_skipped_moves, {3}
    if wg_laps > 1
    txa
        if {3} < 0
    sbx #wg_lap_size
    cpx #wg_lap_size
    bcs .lap
        else
    sbx #256-wg_lap_size
    cpx #.span
    bcc .lap
    txa
    sbx #.span
        endif
    endif
    if playfield > $FF
    tya
    sta {2}+wg_write,x
    else
    sty {2},x
    endif
    dex
    bpl .column
    endm

;;; section pfscroll
; For assembly. A is 0 for left, 1 right, 2 up, 4 down, 6 upup or 8 downdown.
pfscroll
    lsr
    bcs wg_go_right
    beq wg_go_left
    lsr
    bcs wg_go_up
    lsr
    bcs wg_go_down
    jmp wg_scroll_downdown
wg_go_up
    bne wg_go_upup
    jmp wg_scroll_up
wg_go_upup
    jmp wg_scroll_upup
wg_go_down
    jmp wg_scroll_down
wg_go_left
    jmp wg_scroll_left
wg_go_right
    jmp wg_scroll_right

;;; section wg_scroll_left
; Neighbouring bytes run in opposite directions. The carry starts as the leftmost block.
wg_scroll_left
    ldx #wg_playfield_size
wg_row_left
    lda playfield-pfwidth,x
    if pfadjust
    lsr
    wg_rotate_byte rol, 1
    wg_rotate_byte ror, 0
    else
    asl
        if pfwidth == 4
    wg_rotate_byte ror, 3
    wg_rotate_byte rol, 2
        endif
    wg_rotate_byte ror, 1
    wg_rotate_byte rol, 0
    endif
    txa
    sbx #pfwidth
    bne wg_row_left
    RETURN

;;; section wg_scroll_right
wg_scroll_right
    ldx #wg_playfield_size
wg_row_right
    lda playfield-1,x
    if pfadjust
    lsr
    wg_rotate_byte rol, 0
    wg_rotate_byte ror, 1
    else
    asl
    wg_rotate_byte ror, 0
    wg_rotate_byte rol, 1
        if pfwidth == 4
    wg_rotate_byte ror, 2
    wg_rotate_byte rol, 3
        endif
    endif
    txa
    sbx #pfwidth
    bne wg_row_right
    RETURN

;;; section wg_scroll_up
; The top row shrinks, and goes to the bottom when nothing is left of it.
wg_scroll_upup
    dec playfieldpos
wg_scroll_up
    dec playfieldpos
    beq wg_rows_up
    bpl wg_scrolled_up
wg_rows_up
    lda #wg_row_height
    sta playfieldpos
    wg_rotate_rows playfield, wg_bottom_row, pfwidth
wg_scrolled_up
    RETURN

;;; section wg_scroll_down
; The top row grows, and the bottom row comes in above it when it is whole.
wg_scroll_downdown
    inc playfieldpos
wg_scroll_down
    inc playfieldpos
    lda #wg_row_height
    cmp playfieldpos
    bcs wg_scrolled_down
    lda #1
    sta playfieldpos
    wg_rotate_rows wg_bottom_row, playfield, [-pfwidth]
wg_scrolled_down
    RETURN
