; Every playfield row but the last, with the objects over them. X indexes the row.

    ifconst backgroundchange
wg_row_color = COLUBK
    else
wg_row_color = COLUPF
    endif

; 28 cycles, which must end on cycle 48: only then does PF2 change between the two halves of the screen.
    mac wg_draw_row
    ldy wg_indexed_row,x                ; 4 24
    sty PF1L                            ; 3 27
    ldy wg_indexed_row+1-pfadjust,x     ; 4 31
    sty PF2L                            ; 3 34
    ldy wg_indexed_row+3,x              ; 4 38
    sty PF1R                            ; 3 41
    ldy wg_indexed_row+2-pfadjust,x     ; 4 45
    sty PF2R                            ; 3 48
    endm

; From cycle 28 to 43 of a blank line: the next row's colour and height. A has the old index and X the new.
; The colour lands in mid-line, on the cycle where batari Basic's does.
    mac wg_start_row
    ifconst PFcolorandheight
        ifconst pfres
.table set playfieldcolorandheight - wg_first_index
        else
.table set playfieldcolorandheight - 88
        endif
    ldy .table+1,x                      ; 4 32
    sty wg_row_color                    ; 3 35
    lda .table,x                        ; 4 39
    sta.w wg_units_left                 ; 4 43
    else
        ifconst PFheights
    lsr                                 ; 2 30
    lsr                                 ; 2 32
    tay                                 ; 2 34
    lda (pfheighttable),y               ; 5 39
    sta.w wg_units_left                 ; 4 43
        else
            ifconst PFcolors
    tay                                 ; 2 30
    lda (pfcolortable),y                ; 5 35
    sta wg_row_color                    ; 3 38
            else
    wg_idle 10                          ;   38
            endif
    lda #wg_row_height                  ; 2 40
    sta wg_units_left                   ; 3 43
        endif
    endif
    endm

; With no_blank_lines, the first 17 cycles of a lower line within a row, which are missile0's otherwise.
    mac wg_use_spare_time
    ifconst readpaddle
    wg_sample_paddle wg_lower_line, wg_before_lower_line
    else
        ifconst playercolors
    lda (player0color),y                ; 5  5
    sta player0colorstore               ; 3  8
    sleep 6                             ;   14
    jmp wg_lower_line                   ; 3 17
        else
            ifconst PFcolors
    txa                                 ; 2  2
    tay                                 ; 2  4
    lda (pfcolortable),y                ; 5  9
    sta wg_row_color                    ; 3 12
    nop                                 ; 2 14
    jmp wg_lower_line                   ; 3 17
            else
                ifconst kernelmacrodef
    kernelmacro                         ;   12   the program's own, which must keep X
    nop                                 ; 2 14
    jmp wg_lower_line                   ; 3 17
                else
    wg_idle 7                           ;    7
    jmp wg_before_lower_line            ; 3 10
                endif
            endif
        endif
    endif
    endm

;;; section wg_rows whole
wg_rows
wg_no_player0
    wg_no_player wg_show_player0
wg_no_player1
    wg_no_player wg_show_player1

wg_before_lower_line
    ifconst no_blank_lines
    wg_idle 7                           ;   17
    else
    nop                                 ; 2 17
    endif
wg_lower_line
    lda ballheight                      ; 3 20
    wg_draw_row                         ;   48
    dcp.w wg_ball_count                 ; 6 54
wg_show_ball
    sbc wg_ball_bias                    ; 3 57
    sta ENABL                           ; 3 60
wg_first_unit
    wg_fetch_player 1, wg_no_player1    ;    2   the upper line begins
wg_show_player1
    sta GRP1                            ; 3  5
    if wg_has_missile1
    lda missile1height                  ; 3  8
    dcp wg_missile1_count               ; 5 13
    rol                                 ; 2 15
    rol                                 ; 2 17
    sta ENAM1                           ; 3 20
    else
    lda (player1color),y                ; 5 10
    sta COLUP1                          ; 3 13
        ifconst playercolors
    lda player0colorstore               ; 3 16
    sta.w COLUP0                        ; 4 20
        else
    wg_idle 7                           ;   20
        endif
    endif
    wg_draw_row                         ;   48
    wg_fetch_player 0, wg_no_player0    ;   66
wg_show_player0
    sta GRP0                            ; 3 69

    ifconst no_blank_lines
    dec wg_units_left                   ; 5 74
    beq wg_row_done                     ; 2 76   the lower line begins
    wg_use_spare_time
wg_row_done                             ;    1   this lower line already shows the next row
    txa                                 ; 2  3
    sbx #256-pfwidth                    ; 2  5
    bpl wg_next_row                     ; 2  7
    ldx playfieldpos                    ; 3 10
    cpx #wg_row_height+1                ; 2 12
    bcs wg_no_last_row                  ; 2 14
    jmp wg_last_lower_line              ; 3 17
wg_next_row                             ;    8
    lda #wg_row_height                  ; 2 10
    sta.w wg_units_left                 ; 4 14
    bpl wg_lower_line                   ; 3 17   always: no row is 128 units tall
wg_no_last_row                          ;   15
    lda #0                              ; 2 17
    sta.w PF1                           ; 4 21
    jmp wg_play_area_done               ; 3 24

    else
        if wg_has_missile0
    wg_draw_missile0                    ;    7   the lower line begins
        else
    lda (player0color),y                ; 5 74
    sta player0colorstore               ; 3  1   the lower line begins
    sleep 6                             ;    7
        endif
    dec wg_units_left                   ; 5 12
    bne wg_before_lower_line            ; 2 14

        ifconst PFmaskvalue
    lda #PFmaskvalue                    ; 2 16
        else
    lda #0                              ; 2 16   a row's last line is blank, which makes time to change rows
        endif
    sta PF1L                            ; 3 19
    sta PF2                             ; 3 22
    txa                                 ; 2 24
    sbx #256-pfwidth                    ; 2 26
    bmi wg_rows_done                    ; 2 28
    wg_start_row                        ;   43
    lda ballheight                      ; 3 46
    dcp wg_ball_count                   ; 5 51
    jmp wg_show_ball                    ; 3 54

; With banks, batari Basic draws the last row one cycle sooner than the totals from here on say, so that its
; block 15 shows block 16. Games were made to that picture, so it is kept.
wg_rows_done                            ;   29
        ifconst PFcolors
    ldy #124                            ; 2 31
    lda (pfcolortable),y                ; 5 36
            ifconst bankswitch
    sta COLUPF
            else
    sta.w COLUPF                        ; 4 40
            endif
        else
            ifconst bankswitch
    wg_idle 10
            else
    wg_idle 11                          ;   40
            endif
        endif
    ldx.w playfieldpos                  ; 4 44
    lda ballheight                      ; 3 47
    jmp wg_last_ball                    ; 3 50
    endif
    wg_assert_one_page wg_rows
