; The last playfield row, which has the units that the first row lacks and is hidden until the playfield
; scrolls. One more upper line, without playfield, ends the play area.
;
; X counts from playfieldpos up to the row height. The test for the end takes missile1's time, so here
; missile1 changes in mid-line; player0 keeps the colour that it had.

wg_last_row = wg_indexed_row + 128

; With no_blank_lines the row shows for one line even when it is hidden.
    ifconst no_blank_lines
wg_has_last_lower_line = 1
    else
wg_has_last_lower_line = wg_shows_hidden_row
    endif

; 28 cycles, as wg_draw_row. Keeps A and the carry.
    mac wg_draw_last_row
    ldy.w wg_last_row                   ; 4 24
    sty PF1L                            ; 3 27
    ldy.w wg_last_row+1-pfadjust        ; 4 31
    sty PF2L                            ; 3 34
    ldy.w wg_last_row+3                 ; 4 38
    sty PF1R                            ; 3 41
    ldy.w wg_last_row+2-pfadjust        ; 4 45
    sty PF2R                            ; 3 48
    endm

; From cycle 20 of an upper line to cycle 17 of the lower one. The carry says whether missile1 shows.
    mac wg_last_upper_line
    wg_draw_last_row                    ;   48
    if wg_has_missile1
    rol                                 ; 2 50
    rol                                 ; 2 52
    sta ENAM1                           ; 3 55
    else
        ifconst playercolors
    lda player0colorstore               ; 3 51
    sta.w COLUP0                        ; 4 55
        else
    wg_idle 7                           ;   55
        endif
    endif
    wg_fetch_player 0, wg_last_no_player0 ; 73
    endm

;;; section wg_last_row whole
wg_last_row_code
wg_last_no_player1
    wg_no_player wg_last_show_player1

    if wg_shows_hidden_row
wg_last_no_player0
    wg_no_player wg_last_show_player0
        if !wg_has_missile0
wg_before_last_lower_line
    wg_idle 7                           ;   17
        endif
    endif
    if wg_has_last_lower_line
wg_last_lower_line
    lda ballheight                      ; 3 20
    wg_draw_last_row                    ;   48
    nop                                 ; 2 50
    endif

wg_last_ball
    dcp wg_ball_count                   ; 5 55
    sbc wg_ball_bias                    ; 3 58
    sta ENABL                           ; 3 61
    wg_fetch_player 1, wg_last_no_player1 ;  3   the upper line begins
wg_last_show_player1
    sta GRP1                            ; 3  6
    if !wg_has_missile1
    lda (player1color),y                ; 5 11
    sta COLUP1                          ; 3 14
    endif

    if !wg_shows_hidden_row
    wg_idle 7                           ;   13, or 21 without missile1
    else
    inx                                 ; 2  8, or 16
    cpx #wg_row_height+1                ; 2 10, or 18
    bcs wg_last_row_done                ; 2 12, or 20
        if wg_has_missile1
    lda missile1height                  ; 3 15
    dcp wg_missile1_count               ; 5 20
        endif
    wg_last_upper_line                  ;   73
wg_last_show_player0
    sta GRP0                            ; 3 76   the lower line begins
        if wg_has_missile0
    wg_draw_missile0                    ;   14
    jmp wg_last_lower_line              ; 3 17
        else
            ifconst readpaddle
    wg_sample_paddle wg_last_lower_line, wg_before_last_lower_line
            else
    wg_idle 7                           ;    7
    jmp wg_before_last_lower_line       ; 3 10
            endif
        endif
    endif

wg_last_row_done                        ;   13, or 21
    if wg_has_missile1
    sleep 8                             ;   21
    endif
wg_play_area_done
    ldx #0                              ; 2 23
    stx PF1                             ; 3 26
    stx PF2                             ; 3 29
    stx PF0                             ; 3 32   after its left half has shown, as in batari Basic
    ifconst shakescreen
    wg_idle 15                          ;   47
    bit shakescreen                     ; 3 50
    bpl wg_clear_objects                ; 3 53   wins back most of the line that the top lost
    endif
    sta WSYNC
wg_clear_objects
    stx REFP0                           ; 3  3
    stx REFP1                           ; 3  6
    stx GRP0                            ; 3  9
    stx GRP1                            ; 3 12
    stx HMCLR                           ; 3 15
    stx ENAM0                           ; 3 18
    stx ENAM1                           ; 3 21
    stx ENABL                           ; 3 24   delayed: the ball lasts until GRP1 is next written
    jmp wg_below_play_area              ; 3 27
    wg_assert_one_page wg_last_row_code
