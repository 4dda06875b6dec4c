; pfread for the multisprite kernel's mirrored playfield.

;;; section pfread
; Takes a column from 0 to 31 in A and a row, counted from the bottom, in Y. Sets Z if that block is dark.
pfread subroutine
    cmp #16
    bcc .left_half
    eor #31
.left_half
    tax
    lda (PF1pointer),y
    cpx #8
    bcc .test
    lda (PF2pointer),y
.test
    and .bits,x
    RETURN

.bits
    .byte $80, $40, $20, $10, $08, $04, $02, $01    ; PF1 is drawn from its top bit
    .byte $01, $02, $04, $08, $10, $20, $40, $80    ; and PF2 from its bottom one
