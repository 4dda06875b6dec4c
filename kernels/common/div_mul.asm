; For the program's own assembly: BASIC multiplies and divides without this file.

;;; section mul8
; A = A * Y. Spoils temp1 and temp2.
mul8
    sta temp1
    sty temp2
    lda #0
    beq wg_mul8_test
wg_mul8_add
    clc
    adc temp1
wg_mul8_double
    asl temp1
wg_mul8_test
    lsr temp2
    bcs wg_mul8_add
    bne wg_mul8_double
    ora #0
    RETURN

;;; section div8
; A = A / Y, or A itself if Y is 0. Spoils Y and temp1.
div8
    sty temp1
    cpy #1
    bcc wg_div8_done
    ldy #$FF
wg_div8_count
    iny
    sbc temp1
    bcs wg_div8_count
    tya
wg_div8_done
    RETURN
