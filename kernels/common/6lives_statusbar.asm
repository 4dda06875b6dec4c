; A minikernel that shows up to six icons for `lives`, 8 pixels apart from the left edge, and beside them a bar
; of statusbarlength / 8 playfield blocks. The bar has the playfield's colour unless statusbarcolor is defined.
; A comment gives an instruction's cycles, then the cycle of the scanline on which it ends.

    include "life_icons.h"

; The bar from left to right: PF2, then the mirrored PF2, PF1 and PF0.
wg_bar = temp1

;;; section minikernel whole
minikernel
    sta WSYNC
    ldx lives
    ldy #0
    wg_at 5
    wg_nudge_icons
    wg_strobe_icons 0, 0
    wg_strobe_icons 1, 8
    wg_color_icons
    wg_count_icons 0, 0
    wg_count_icons 1, 0
    sty wg_bar+2
    sty wg_bar+3
    wg_took 6
    wg_until 71
    sta HMOVE                           ; 3 74
    ldx #0
    ifconst statusbarcolor
    lda statusbarcolor
    sta COLUPF
    endif

; The bar's halves, of two bytes each, have the same bit order. One is full or empty. In the other, the second
; byte's lit bits are the dark ones of the first, in a half that is as short as this one is long.
    lda statusbarlength
    asl
    bcc wg_bar_ends_here
    dey
    sty wg_bar
    sty wg_bar+1
    ldx #2
wg_bar_ends_here
    repeat 4
    lsr
    repend
    tay
    lda wg_low_bits,y
    sta wg_bar,x
    tya
    eor #15
    tay
    lda wg_low_bits+1,y
    eor #$FF
    sta wg_bar+1,x
    ldx lives
    ldy #7
    lda #0                              ;   68 at most

wg_status_line
    sta WSYNC
    sta PF0                             ; 3  3
    lda (lifepointer),y                 ; 5  8
    cpx #wg_one_life                    ; 2 10
    bcc wg_no_lives                     ; 2 12
    sta GRP0                            ; 3 15
    cpx #2*wg_one_life                  ; 2 17
    bcc wg_one_icon                     ; 2 19
    nop                                 ; 2 21
    sta GRP1                            ; 3 24
    lda wg_bar                          ; 3 27
wg_status_bar
    sta PF2                             ; 3 30
    lda wg_bar+3                        ; 3 33
    sta PF0                             ; 3 36
    lda wg_bar+2                        ; 3 39
    sta PF1                             ; 3 42
    lda wg_bar+1                        ; 3 45
    sta PF2                             ; 3 48
    wg_idle 14                          ;   62
    lda #0                              ; 2 64
    dey                                 ; 2 66
    sta PF1                             ; 3 69
    bpl wg_status_line                  ; 3 72

    sta WSYNC
    sta PF0                             ; 3  3
    sta PF2                             ; 3  6
    sta GRP0                            ; 3  9
    sta GRP1                            ; 3 12
    sleep 5                             ;   17   to return when batari Basic's does
    rts                                 ; 6 23

wg_no_lives                             ;   13
    pla                                 ; 4 17
    pha                                 ; 3 20
wg_one_icon                             ;   20
    lda.w wg_bar                        ; 4 24
    jmp wg_status_bar                   ; 3 27
    wg_assert_one_page wg_status_line

;;; section wg_low_bits
wg_low_bits
    .byte $00, $01, $03, $07, $0F, $1F, $3F, $7F
    ds 9, $FF
