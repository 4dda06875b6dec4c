; Reading and drawing playfield blocks. The column comes in A and the row in Y; for drawing, X is 0 for on,
; 1 for off and 2 for flip, and temp3 is a line's last column or row. temp1 and temp2 are lost.
;
; Nothing is clipped: as in batari Basic, a block outside the playfield is a bit of some other byte.

; Columns from here on are all treated as the one before.
wg_column_limit = 40

; Gives the block's byte as an offset in Y and its column in X. pfread and pfpixel are called so often that each
; has its own copy.
    mac wg_locate_block
    tax
    lsr
    lsr
    lsr
    sta temp1
    tya
    asl
    if pfwidth == 4
    asl
    endif
    clc
    adc temp1
    tay
    cpx #wg_column_limit
    bcc .in_range
    ldx #wg_column_limit-1
.in_range
    endm

;;; section setuppointers
; Also keeps the way to draw in temp2.
setuppointers
    stx temp2
    wg_locate_block
    rts

;;; section setbyte
; Each column's bit. The TIA shows PF1 from bit 7 and PF2 from bit 0, and the right half is their mirror.
setbyte
    ifnconst pfcenter
    .byte $80, $40, $20, $10, $08, $04, $02, $01
    endif
    .byte $01, $02, $04, $08, $10, $20, $40, $80
    .byte $80, $40, $20, $10, $08, $04, $02, $01
    .byte $01, $02, $04, $08, $10, $20, $40, $80
; What batari Basic tests and draws one column past the edge, where many a game's loop ends.
    ds wg_column_limit - (* - setbyte), %11010000

;;; section pfread
; Sets the Z flag, with 0 in A, if the block is lit.
pfread
    wg_locate_block
    lda playfield,y
    eor #$FF
    and setbyte,x
    RETURN

;;; section pfpixel
pfpixel
    stx temp2
    wg_locate_block
    ifconst bankswitch
    jsr plotpoint
    RETURN
    else
    jmp plotpoint
    endif

;;; section plotpoint
plotpoint
    lda temp2
    beq wg_block_on
    lsr
    lda setbyte,x
    bcs wg_block_off
    eor playfield,y
    sta playfield+wg_write,y
    rts
wg_block_off
    eor #$FF
    and playfield,y
    sta playfield+wg_write,y
    rts
wg_block_on
    lda setbyte,x
    ora playfield,y
    sta playfield+wg_write,y
    rts

;;; section pfhline
; A line that ends before it starts is one block.
pfhline
    jsr setuppointers
wg_hline_block
    jsr plotpoint
    cpx temp3
    bpl wg_hline_done
    inx
    txa
    and #7
    bne wg_hline_block
    iny
    cpx #wg_column_limit
    bcc wg_hline_block
wg_hline_done
    RETURN

;;; section pfvline
pfvline
    jsr setuppointers
    inc temp3
    asl temp3
    if pfwidth == 4
    asl temp3
    endif
wg_vline_block
    jsr plotpoint
    repeat pfwidth
    iny
    repend
    cpy temp3
    bmi wg_vline_block
    RETURN

;;; section pfclear
; Fills the playfield with A.
pfclear
    ldx #wg_playfield_size-1
wg_clear_byte
    sta playfield+wg_write,x
    dex
    bpl wg_clear_byte
    RETURN
