; For the program's own assembly: BASIC has ** and // without this file.

;;; section mul16
; A * Y. As in batari Basic's routine of this name, the high byte comes in A and the low byte in temp1.
; Spoils X and temp2.
mul16
    sty temp2
    lsr
    sta temp1
    lda #0
    ldx #8
wg_mul16_bit
    bcc wg_mul16_shift
    clc
    adc temp2
wg_mul16_shift
    ror
    ror temp1
    dex
    bne wg_mul16_bit
    RETURN

;;; section div16
; A = A / Y, with the remainder in temp1; a division by 0 gives 255. Spoils X and temp2.
; The divisor is doubled as far as it goes, then halved again, and is taken off wherever it fits.
div16
    ldx #$FF
    cpy #0
    beq wg_div16_done
    sty temp1
    inx
    stx temp2
wg_div16_double
    inx
    asl temp1
    bcc wg_div16_double
wg_div16_halve
    ror temp1                           ; only the first round has a carry: the bit that fell out
    cmp temp1
    bcc wg_div16_too_large
    sbc temp1
wg_div16_too_large
    rol temp2
    dex
    bne wg_div16_halve
    ldx temp2
wg_div16_done
    sta temp1
    txa
    RETURN
