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
; A = A / Y, with the remainder in temp1. Spoils X and temp2.
div16
    sty temp1
    asl
    sta temp2
    ldx #8
    lda #0
wg_div16_bit
    rol
    cmp temp1
    bcc wg_div16_record
    sbc temp1
wg_div16_record
    rol temp2
    dex
    bne wg_div16_bit
    sta temp1
    lda temp2
    RETURN
