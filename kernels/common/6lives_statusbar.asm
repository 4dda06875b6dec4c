; A minikernel that shows up to six icons for `lives`, 8 pixels apart from the left edge, and beside them a bar
; of statusbarlength / 8 playfield blocks. The bar has the playfield's colour unless statusbarcolor is defined.
; A comment gives an instruction's cycles, then the cycle of the scanline on which it ends.

; The bar from left to right: PF2, then the mirrored PF2, PF1 and PF0.
wg_bar = temp1

;;; section minikernel whole
minikernel
    sta WSYNC
    ldy #$20                            ; 2  2   10 to the left, with the early HMOVE below; and no delay
    sty VDELP0                          ; 3  5
    sty VDELP1                          ; 3  8
    lda lives                           ; 3 11
    repeat 5
    lsr                                 ;   21
    repend
    sta RESP0                           ; 3 24   pixel 9, to become 0
    sta RESP1                           ; 3 27   pixel 18, to become 8
    sty HMP1                            ; 3 30
    tax                                 ; 2 32
    lda #$10                            ; 2 34
    sta HMP0                            ; 3 37
    lda wg_life_copies+1,x              ; 4 41
    sta NUSIZ0                          ; 3 44
    lda wg_life_copies,x                ; 4 48
    sta NUSIZ1                          ; 3 51
    lda lifecolor                       ; 3 54
    sta COLUP0                          ; 3 57
    sta COLUP1                          ; 3 60
    ldx #0                              ; 2 62
    stx wg_bar+2                        ; 3 65
    stx wg_bar+3                        ; 3 68
    lda statusbarlength                 ; 3 71
    sta HMOVE                           ; 3 74   this early it leaves no black bar
    ifconst statusbarcolor
    ldy statusbarcolor
    sty COLUPF
    endif

; The bar's halves, of two bytes each, have the same bit order. One is full or empty; the tables give the other.
    asl
    bcc wg_bar_ends_here
    dex
    stx wg_bar
    stx wg_bar+1
    ldx #2
wg_bar_ends_here
    repeat 4
    lsr
    repend
    tay
    lda wg_bar_first_byte,y
    sta wg_bar,x
    lda wg_bar_second_byte,y
    sta wg_bar+1,x
    ldx lives
    ldy #7
    lda #0                              ;   56 at most

wg_status_line
    sta WSYNC
    sta PF0                             ; 3  3
    lda (lifepointer),y                 ; 5  8
    cpx #32                             ; 2 10
    bcc wg_no_lives                     ; 2 12
    sta GRP0                            ; 3 15
    cpx #64                             ; 2 17
    bcc wg_one_life                     ; 2 19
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
    repeat 2
    pla                                 ; 4
    pha                                 ; 3 62
    repend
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
wg_one_life                             ;   20
    lda.w wg_bar                        ; 4 24
    jmp wg_status_bar                   ; 3 27

; NUSIZ1 for each count. player0 has as many copies as player1 would with one life more.
wg_life_copies
    .byte 0, 0, 0, 0, 1, 1, 3, 3, 3
    if (>minikernel) != (>(* - 1))
    echo "6lives_statusbar.asm crosses a page"
    err
    endif

;;; section wg_bar_bytes
wg_bar_first_byte
    .byte $00, $01, $03, $07, $0F, $1F, $3F, $7F, $FF, $FF, $FF, $FF, $FF, $FF, $FF, $FF
wg_bar_second_byte
    .byte $00, $00, $00, $00, $00, $00, $00, $00, $00, $80, $C0, $E0, $F0, $F8, $FC, $FE
