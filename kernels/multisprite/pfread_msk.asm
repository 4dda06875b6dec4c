; pfread for the multisprite kernel's mirrored playfield.

;;; section pfread
; Takes a column from 0 to 31 in A and a row, counted from the bottom, in Y. Sets Z if that block is dark.
pfread
    cmp #16
    bcc wg_left_half
    eor #31
wg_left_half
    tax
    lda (PF1pointer),y
    cpx #8
    bcc wg_test_block
    lda (PF2pointer),y
wg_test_block
    and wg_block_bits,x
    RETURN

wg_block_bits
    .byte $80, $40, $20, $10, $08, $04, $02, $01    ; PF1 is drawn from its top bit
    .byte $01, $02, $04, $08, $10, $20, $40, $80    ; and PF2 from its bottom one
