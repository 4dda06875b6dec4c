; Scrolling the playfield. What leaves at one edge comes back at the other. Each direction has its own entry
; point, so that a program pays only for those that it uses. Up and down lose temp1 to temp4.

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

; Copies one row's bytes from address {1} to address {2}.
    mac wg_copy_row
.byte_number set 0
    repeat pfwidth
    lda {1}+.byte_number
    sta {2}+.byte_number
.byte_number set .byte_number + 1
    repend
    endm

; The same, with both addresses indexed by X.
    mac wg_copy_row_at_x
.byte_number set 0
    repeat pfwidth
    lda {1}+.byte_number,x
    sta {2}+.byte_number,x
.byte_number set .byte_number + 1
    repend
    endm

wg_bottom_row = playfield + wg_playfield_size - pfwidth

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
    wg_copy_row playfield, temp1
    ldx #128-wg_playfield_size+pfwidth
wg_row_up
    wg_copy_row_at_x wg_bottom_row-128+pfwidth, wg_bottom_row-128+wg_write
    txa
    sbx #256-pfwidth
    bpl wg_row_up
    wg_copy_row temp1, wg_bottom_row+wg_write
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
    wg_copy_row wg_bottom_row, temp1
    ldx #wg_playfield_size-pfwidth
wg_row_down
    wg_copy_row_at_x playfield-pfwidth, playfield+wg_write
    txa
    sbx #pfwidth
    bne wg_row_down
    wg_copy_row temp1, playfield+wg_write
wg_scrolled_down
    RETURN
