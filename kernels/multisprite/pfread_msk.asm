; pfread for the multisprite kernel's mirrored playfield.

;;; section pfread
; Takes a column from 0 to 31 in A and a row, counted from the bottom, in Y. Sets Z if that block is dark.
; The picture has two mirrors: its halves, and within a half PF1 and PF2. Both fold onto PF1's eight bits.
pfread
    cmp #16
    bcc wg_in_left_half
    eor #31
wg_in_left_half
    cmp #8
    bcs wg_in_pf2
    tax
    lda (PF1pointer),y
    bcc wg_test_block
wg_in_pf2
    eor #15
    tax
    lda (PF2pointer),y
wg_test_block
    and wg_block_bits,x
    RETURN

wg_block_bits
    .byte $80, $40, $20, $10, $08, $04, $02, $01
