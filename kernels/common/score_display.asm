; The six-digit score and its two playfield bars, for the standard and multisprite kernels.
;
; The score is the two players, three close copies each, rewritten as the beam passes. With vertical delay on,
; each has two shape registers, and a write to one player shows the other's waiting shape.
; A comment gives an instruction's cycles, then the cycle of the scanline on which it ends.

; drawscreen leaves six low bytes in scorepointers. Three move out to make room for the high bytes.
wg_digit0 = scorepointers
wg_digit1 = temp1
wg_digit2 = temp3
wg_digit3 = scorepointers + 4
wg_digit4 = scorepointers + 2
wg_digit5 = temp5
wg_saved_stack = stack1
wg_fading_color = stack2

wg_draws_digits set 1
    ifconst noscore
wg_draws_digits set 0
    endif
    ifconst wg_score_is_zero
wg_draws_digits set 0
    endif

; The multisprite kernel's score stands one pixel further right, and never fades.
wg_score_fades set 0
    ifconst multisprite
wg_score_shift = $10
    else
wg_score_shift = 0
        ifconst scorefade
wg_score_fades set 1
        endif
    endif

; A score that stays 0, with no bars or fading, is six copies of one shape.
; This takes the same lines as wg_draw_digits.
    mac wg_draw_zeros
    lda scorecolor
    sta COLUP0
    sta COLUP1
    ldx #0
    wg_idle 21                          ; so that 34 cycles pass here too
    ldy #$B3-wg_score_shift             ; three close copies, 3 to the left
    sta WSYNC
    stx GRP0
    stx GRP1
    stx HMCLR
    stx VDELP0
    stx VDELP1
    sty HMP0
    wg_at 18
    wg_until 39
    sta RESP0
    sta RESP1
    sty NUSIZ0
    sty NUSIZ1
    lda #$C0-wg_score_shift
    sta HMP1
    ldy #7
    wg_at 58
    wg_until 70
    sta HMOVE
.line
    sta WSYNC
    lda scoretable,y
    sta GRP0
    sta GRP1
    dey
    bpl .line
    sta WSYNC
    stx GRP0
    stx GRP1
    stx PF1
    stx NUSIZ0
    stx NUSIZ1
    wg_end_picture
    endm

    mac wg_draw_score
    ifconst wg_printed                  ; the number of the line that `print` has put in the score's place
    ldx wg_printed
    beq .score
    jmp wg_print
.score
    endif
    ifconst wg_score_is_zero
    wg_draw_zeros
    else
    wg_draw_digits
    endif
    endm

; Spends 34 to 43 cycles and a WSYNC, a line to set up and eight lines on the digits. Then, on cycle 12 of the
; next line, comes the kernel's own macro wg_end_picture, which must not run off its end.
    mac wg_draw_digits
    lda scorepointers+3                 ; 3  3
    sta wg_digit1                       ; 3  6
    lda scorepointers+1                 ; 3  9
    sta wg_digit2                       ; 3 12
    lda scorepointers+5                 ; 3 15
    sta wg_digit5                       ; 3 18
    tsx                                 ; 2 20
    stx wg_saved_stack                  ; 3 23
    ldy #7                              ; 2 25
    lda scorecolor                      ; 3 28
    sta COLUP0                          ; 3 31
    sta COLUP1                          ; 3 34
    if wg_score_fades
    sta wg_fading_color                 ; 3 37
    endif
    ifconst pfscore
    lda pfscorecolor                    ; 3 40 at most
    sta COLUPF                          ; 3 43
    endif

    sta WSYNC
    lda #0                              ; 2  2
    sta GRP0                            ; 3  5
    sta GRP1                            ; 3  8
    sta HMCLR                           ; 3 11
    lda #>scoretable                    ; 2 13
    sta wg_digit0+1                     ; 3 16
    sta wg_digit1+1                     ; 3 19
    sta wg_digit2+1                     ; 3 22
    sta wg_digit3+1                     ; 3 25
    sta wg_digit4+1                     ; 3 28
    sta wg_digit5+1                     ; 3 31
    lda #$B3-wg_score_shift             ; 2 33   at once: delay on, three close copies, 3 to the left
    sta VDELP0                          ; 3 36
    sta VDELP1                          ; 3 39
    sta RESP0                           ; 3 42   pixel 63, to become 60
    sta RESP1                           ; 3 45   pixel 72, to become 68
    sta NUSIZ0                          ; 3 48
    sta NUSIZ1                          ; 3 51
    sta HMP0                            ; 3 54
    lda #$C0-wg_score_shift             ; 2 56
    sta HMP1                            ; 3 59
    lda (wg_digit0),y                   ; 5 64
    sta GRP0                            ; 3 67
    sleep 3                             ;   70
    sta HMOVE                           ; 3 73   this early it leaves no black bar, and moves 8 further left
    jmp wg_score_line                   ; 3 76
    endm

;;; section wg_score whole
    if wg_draws_digits
wg_next_score_line                      ;   61
    lda (wg_digit0),y                   ; 5 66
    sta GRP0                            ; 3 69
        ifconst pfscore
    lda pfscore1                        ; 3 72   so the left bar misses the top line
    sta.w PF1                           ; 4 76
        else
            if wg_score_fades
    dec wg_fading_color                 ; 5 74
    nop                                 ; 2 76
            else
    sta WSYNC                           ;   76
            endif
        endif
wg_score_line
    lda (wg_digit1),y                   ; 5  5
    sta GRP1                            ; 3  8
    lda (wg_digit2),y                   ; 5 13
    sta GRP0                            ; 3 16
    lax (wg_digit4),y                   ; 5 21
    txs                                 ; 2 23   the stack pointer serves as a fourth register
    lax (wg_digit3),y                   ; 5 28
        ifconst pfscore
    sleep 3                             ;   31
    lda pfscore2                        ; 3 34
    sta PF1                             ; 3 37
        else
            if wg_score_fades
    lda wg_fading_color                 ; 3 31
    sta COLUP0                          ; 3 34
    sta COLUP1                          ; 3 37
            else
    sleep 9                             ;   37
            endif
        endif
    lda (wg_digit5),y                   ; 5 42
    stx GRP1                            ; 3 45
    tsx                                 ; 2 47
    stx GRP0                            ; 3 50
    sta GRP1                            ; 3 53
    sta GRP0                            ; 3 56
    dey                                 ; 2 58
    bpl wg_next_score_line              ; 2 60
    wg_assert_one_page wg_next_score_line

    ldx wg_saved_stack                  ; 3 63
    txs                                 ; 2 65
    iny                                 ; 2 67
    sty GRP0                            ; 3 70
    sty GRP1                            ; 3 73
    sty PF1                             ; 3 76
    sty VDELP0
    sty VDELP1
    sty NUSIZ0
    sty NUSIZ1
    wg_end_picture
    endif
