; Under the play area: a minikernel if there is one, the score and its bars, and the way back to the program.

;;; section wg_last_pair whole
wg_last_pair
    ldx #WG_FAST_FETCH_OFF          ;  2 63
    stx FASTFETCH                   ;  4 67
    ifconst minikernel
    WG_IDLE 17                      ; 17  8
    jsr minikernel                  ;  6 14
    SLEEP 4                         ;  4 76  the counts are for a minikernel that returns on cycle 72
    else
    SLEEP 9                         ;  9 76
    endif

    ; What is on the picture's last line runs on into this one until it is switched off.
    ldy #0                          ;  2  2
    lda scorecolor                  ;  3  5
    sta COLUP0                      ;  3  8
    sta COLUP1                      ;  3 11
    nop                             ;  2 13
    sty PF1                         ;  3 16
    sty REFP0                       ;  3 19
    sty REFP1                       ;  3 22
    sty GRP0                        ;  3 25
    sty GRP1                        ;  3 28
    sty PF2                         ;  3 31
    sty GRP0                        ;  3 34  clears the delayed copy of GRP1
    sty ENAM0                       ;  3 37
    sty ENAM1                       ;  3 40
    sty ENABL                       ;  3 43
    ifconst pfscore
    lda pfscorecolor                ;  3 46  the counts below leave these two out
    sta COLUPF                      ;  3 49
    endif

    ifconst noscore
    ldx #11                         ;  2 45
    WG_KEEP_REQUEST_PAGE
wg_blank_line
    sta WSYNC
    dex
    bne wg_blank_line
    sta HMCLR

    else
    WG_POINT 0, scoredata           ; 12 55
    WG_POINT 1, wg_score_shapes     ; 12 67
    sta HMCLR                       ;  3 70
    lda #$F0                        ;  2 72
    sta HMP0                        ;  3 75
    lda #8                          ;  2  1
    sta temp1                       ;  3  4  rows to go
    lda #%011                       ;  2  6  three close copies; bit 0 also sets the delays
    sta NUSIZ0                      ;  3  9
    sta NUSIZ1                      ;  3 12
    sta VDELP0                      ;  3 15
    sta VDELP1                      ;  3 18
    WG_KEEP_REQUEST_PAGE
    ifconst wg_printed              ; `print` has shapes for the score's place, and with bit 7 colours too
    ldx wg_printed
    beq wg_score_chosen
    WG_POINT 1, wg_print_shapes
    ifconst wg_print_colours
    txa
    bpl wg_score_chosen
    WG_POINT 0, wg_print_colours
    endif
wg_score_chosen
    endif
    sta WSYNC

    sty GRP1                        ;  3  3  ends the delayed ball
    lda DF1DATA                     ;  4  7
    sta GRP0                        ;  3 10
    WG_IDLE 29                      ; 29 39
    sta RESP0                       ;  3 42
    sta RESP1                       ;  3 45
    WG_IDLE 26                      ; 26 71
    sta HMOVE                       ;  3 74  to pixels 56 and 64

    ; Each write to one player's GRP shows what was waiting in the other's.
wg_score_row
    lda DF0DATA                     ;  4  2
    sta COLUP0                      ;  3  5
    sta COLUP1                      ;  3  8
    ifconst pfscore
    lda pfscore1                    ;  3 11
    sta PF1                         ;  3 14
    else
    SLEEP 6                         ;  6 14
    endif
    lda DF1DATA                     ;  4 18
    sta GRP1                        ;  3 21
    lda DF1DATA                     ;  4 25
    sta.w GRP0                      ;  4 29
    lda DF1DATA                     ;  4 33
    ldx DF1DATA                     ;  4 37
    ldy DF1DATA                     ;  4 41
    sta GRP1                        ;  3 44
    stx GRP0                        ;  3 47
    sty GRP1                        ;  3 50
    sty GRP0                        ;  3 53
    ifconst pfscore
    lda pfscore2                    ;  3 56
    sta PF1                         ;  3 59
    else
    SLEEP 6                         ;  6 59
    endif
    lda DF1DATA                     ;  4 63  the next row's first digit
    sta GRP0                        ;  3 66
    dec temp1                       ;  5 71
    bne wg_score_row                ;  3 74
    WG_SAME_PAGE wg_score_row

    lda #0                          ;  2 75
    sta PF1                         ;  3  2
    sta GRP0                        ;  3  5
    sta GRP1                        ;  3  8
    sta VDELP0                      ;  3 11
    sta VDELP1                      ;  3 14
    sta NUSIZ0                      ;  3 17
    sta NUSIZ1                      ;  3 20
    endif

    ; temp4 becomes the line of the collision, as programs expect it: ticks x (1 - 1/4 + 1/16 + 1/32).
    ifconst DPC_kernel_options
    lda #WG_PICTURE_TICKS           ;  2 22
    sec                             ;  2 24
    sbc temp4                       ;  3 27
    sta temp4                       ;  3 30
    lsr                             ;  2 32
    lsr                             ;  2 34
    sta temp3                       ;  3 37
    lsr                             ;  2 39
    lsr                             ;  2 41
    sta temp2                       ;  3 44
    lsr                             ;  2 46
    clc                             ;  2 48
    adc temp2                       ;  3 51
    adc temp4                       ;  3 54
    sec                             ;  2 56
    sbc temp3                       ;  3 59
    else
    lda #176                        ; as if there had been none
    endif
    sta temp4                       ;  3 62

    ; The timer has run out by now, and one write is not enough if it falls on the very cycle of a wrap.
    ldx #128 + WG_OVERSCAN_TICKS    ;  2 64
    stx TIM64T                      ;  4 68
    sta WSYNC
    ifconst qtcontroller
    lda qtcontroller                ;  3  3  its bit 0 goes to VBLANK's bit 7, which picks a QuadTari's port
    lsr                             ;  2  5
    lda #%100                       ;  2  7
    ror                             ;  2  9
    else
    lda #%10                        ;  2  2
    endif
    sta VBLANK                      ;  3  5
    nop                             ;  2  7
    stx TIM64T                      ;  4 11
    RETURN
