; Reading and drawing playfield blocks. The column comes in A and the row in Y; for drawing, X is 0 for on,
; 1 for off and 2 for flip, and temp3 is a line's last column or row. temp1 and temp2 are lost.
;
; Every ink is the same two steps, of which it may skip one: set the bits, then flip them. On skips the second
; and flip the first. Nothing is clipped: as in batari Basic, a block outside the playfield is a bit of some other byte.

wg_bits = temp1                         ; those that a line changes in the byte at hand
wg_ink = temp2

; The first column with no bit of its own. Those beyond it are treated alike.
wg_edge_column = 32 - 8 * pfadjust

; Gives the block's byte as an offset in X, and its entry of setbyte in Y. pfread and pfpixel are called so
; often that each has its own copy.
    mac wg_locate_block
    tax
    tya
    asl
    if pfwidth == 4
    asl
    endif
    sta temp1
    txa
    tay
    asr #%11111000                      ; leaves no carry for the sum
    lsr
    lsr
    adc temp1
    tax
    cpy #wg_edge_column
    bcc .inside
    ldy #wg_edge_column
.inside
    endm

;;; section setbyte
; Each column's bit. The TIA shows PF1 from bit 7 and PF2 from bit 0, and the right half is their mirror.
setbyte
    ifnconst pfcenter
    .byte $80, $40, $20, $10, $08, $04, $02, $01
    endif
    .byte $01, $02, $04, $08, $10, $20, $40, $80
    .byte $80, $40, $20, $10, $08, $04, $02, $01
    .byte $01, $02, $04, $08, $10, $20, $40, $80
    .byte %11010000                     ; what batari Basic tests and draws past the edge, where many a loop ends

;;; section pfread
; Sets the Z flag, with 0 in A, if the block is lit.
pfread
    wg_locate_block
    lda playfield,x
    eor #$FF
    and setbyte,y
    RETURN

;;; section pfpixel
pfpixel
    stx wg_ink
    wg_locate_block
    lda playfield,x
    lsr wg_ink                          ; not zero for flip, and a carry for off
    bne wg_flip_block
    ora setbyte,y
    bcc wg_store_block
wg_flip_block
    eor setbyte,y
wg_store_block
    sta playfield+wg_write,x
    RETURN

;;; section wg_start_line
; Also readies the ink for wg_paint_byte, and gives the first block's bit in A and wg_bits.
wg_start_line
    cpx #1
    ror wg_ink                          ; to bit 6: not on
    cpx #2
    ror wg_ink                          ; to bit 7: flip
    wg_locate_block
    lda setbyte,y
    sta wg_bits
    rts

; Inks wg_bits of the byte at offset X.
wg_paint_byte
    lda playfield,x
    bit wg_ink
    bmi wg_flip_bits
    ora wg_bits
    bvc wg_store_bits
wg_flip_bits
    eor wg_bits
wg_store_bits
    sta playfield+wg_write,x
    rts

;;; section pfhline
; Gathers the line's bits, and paints each byte once. Neighbouring bytes run in opposite directions, so a new
; byte starts with a bit that has been gathered already. A line that ends before it starts is one block.
pfhline
    jsr wg_start_line
wg_gather_bit
    sta wg_bits
    cpy temp3
    bpl wg_last_byte
    cpy #wg_edge_column
    bcs wg_last_byte
    iny
    eor setbyte,y
    cmp wg_bits
    bcs wg_gather_bit
    jsr wg_paint_byte
    inx
    lda setbyte,y
    bcc wg_gather_bit                   ; always
wg_last_byte
    ifconst bankswitch
    jsr wg_paint_byte
    RETURN
    else
    jmp wg_paint_byte
    endif

;;; section pfvline
pfvline
    jsr wg_start_line
    asl temp3                           ; to the offset of the last row
    if pfwidth == 4
    asl temp3
    endif
wg_paint_row
    jsr wg_paint_byte
    txa
    sbx #256-pfwidth
    cmp temp3
    bmi wg_paint_row
    RETURN

;;; section pfclear
; Fills the playfield with A, in as many stretches at once as a row has bytes.
pfclear
wg_stretch = wg_playfield_size / pfwidth
    ldx #wg_stretch-1
wg_clear_bytes
    sta playfield+wg_write,x
    sta playfield+wg_write+wg_stretch,x
    if pfwidth == 4
    sta playfield+wg_write+2*wg_stretch,x
    sta playfield+wg_write+3*wg_stretch,x
    endif
    dex
    bpl wg_clear_bytes
    RETURN

;;; section setuppointers
; For the program's own assembly. Gives the offset in Y and the column in X, and keeps the ink in temp2.
setuppointers
    stx wg_ink
    wg_locate_block
    sty temp1
    txa
    tay
    ldx temp1
    rts

;;; section plotpoint
; For the program's own assembly, after setuppointers. Keeps X, Y and temp2.
plotpoint
    lda wg_ink
    lsr
    php
    lda playfield,y
    plp
    bne wg_flip_point
    ora setbyte,x
    bcc wg_store_point
wg_flip_point
    eor setbyte,x
wg_store_point
    sta playfield+wg_write,y
    rts
