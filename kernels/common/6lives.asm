; A minikernel that shows up to six icons for `lives`: player0's copies are the odd ones and player1's the even.
; They stand 16 pixels apart from pixel 3; lives_compact makes that 8 apart, and lives_centered centres them.
; A comment gives an instruction's cycles, then the cycle of the scanline on which it ends.

;;; section minikernel whole
minikernel
    sta WSYNC
    ldy #0                              ; 2  2
    sty VDELP0                          ; 3  5
    sty VDELP1                          ; 3  8
    lda lives                           ; 3 11
    repeat 5
    lsr                                 ;   21
    repend
    tax                                 ; 2 23
    ifnconst lives_centered
    sta RESP0                           ; 3 26   pixel 15
    sta RESP1                           ; 3 29   pixel 24
    endif
    ifconst lives_compact
    lda #$60                            ; 2      14 to the left, with the early HMOVE below
    ldy #$70                            ; 2      15
    else
    lda #$40                            ; 2      12
    ldy #$D0                            ; 2      5
    endif
    sta HMP0                            ; 3
    sty HMP1                            ; 3
    ldy #7                              ; 2 41, or 35 if centred
    ifconst lives_centered
        ifconst lives_compact
    sleep 6                             ;   41
    sta RESP0                           ; 3 44   pixel 69
    sta RESP1                           ; 3 47   pixel 78
        else
    sta RESP0                           ; 3 38   pixel 51
    sta RESP1                           ; 3 41   pixel 60
    sleep 6                             ;   47
        endif
    else
    sleep 6                             ;   47
    endif
    lda wg_life_copies+1,x              ; 4 51
    sta NUSIZ0                          ; 3 54
    lda wg_life_copies,x                ; 4 58
    sta NUSIZ1                          ; 3 61
    lda lifecolor                       ; 3 64
    sta COLUP0                          ; 3 67
    sta COLUP1                          ; 3 70
    sta HMOVE                           ; 3 73   this early it leaves no black bar

wg_life_line                            ;    3 at most
    lda (lifepointer),y                 ; 5  8
    cpx #1                              ; 2 10
    bcc wg_life_line_done               ; 2 12
    sta GRP0                            ; 3 15
    beq wg_life_line_done               ; 2 17
    sta GRP1                            ; 3 20
wg_life_line_done
    dey
    sta WSYNC
    bpl wg_life_line                    ; 2  2
    iny                                 ; 2  4
    sty GRP0                            ; 3  7
    sty GRP1                            ; 3 10
    rts                                 ; 6 16

; NUSIZ1 for each count. player0 has as many copies as player1 would with one life more.
wg_life_copies
    ifconst lives_compact
    .byte 0, 0, 0, 0, 1, 1, 3, 3, 3
    else
    .byte 0, 0, 0, 0, 2, 2, 6, 6, 6
    endif
    if (>minikernel) != (>(* - 1))
    echo "6lives.asm crosses a page"
    err
    endif
