; The loop over the playfield's rows, with the objects over them. X indexes the row.

    ifconst backgroundchange
wg_row_color = COLUBK
    else
wg_row_color = COLUPF
    endif

; Moves X to the next row. Past the last, the one loop's V flag is set; otherwise N is, and A has the old index.
    mac wg_step_row
    txa
    if wg_is_one_loop
    clc
    adc #pfwidth
    tax
    wg_took 8
    else
    sbx #256-pfwidth
    wg_took 4
    endif
    endm

; The next row's height and colour. The colour lands in mid-line, on the cycle where batari Basic's does.
    mac wg_start_row
    ifconst PFcolorandheight
        ifconst pfres
.table set playfieldcolorandheight - wg_first_index
        else
.table set playfieldcolorandheight - 88
        endif
    ldy .table+1,x
    sty wg_row_color
    lda .table,x
    wg_took 11
    else
        ifconst PFheights
    lsr
    lsr
    tay
    lda (pfheighttable),y
    wg_took 11
        else
            ifconst PFcolors
    tay
    lda (pfcolortable),y
    sta wg_row_color
    wg_took 10
            endif
    lda #wg_row_height
    wg_took 2
        endif
    endif
    wg_store_by wg_units_left, wg_rejoin_cycle-3-8*wg_has_ball
    endm

; With no_blank_lines, the start of a lower line within a row, which is missile0's otherwise.
    mac wg_use_spare_time
    ifconst playercolors
    wg_fetch_player0_color
    else
        ifconst PFcolors
    txa
    tay
    lda (pfcolortable),y
    sta wg_row_color
    wg_took 12
        else
            ifconst kernelmacrodef
    kernelmacro                         ; the program's own, which must keep X
    wg_took 12
            endif
        endif
    endif
    endm

; From cycle 15 to 51. Counting the ball between the halves, and writing PF1 last, frees the loop's two cycles.
    mac wg_draw_row_around_ball
    wg_draw_quarter 0, PF1L
    wg_draw_quarter 1-pfadjust, PF2L
    wg_count ball
    wg_fetch_quarter y, 3
    wg_fetch_quarter a, 2-pfadjust
    sta PF2R
    sty PF1R
    wg_took 6
    endm

; Ends a gap at label {1}, which follows a lower line's playfield on cycle {2}.
    mac wg_rejoin
    wg_until {2}-3-8*wg_has_ball
    wg_count ball
    jmp {1}
    endm

wg_lower_cycle = 17 - 2 * wg_is_one_loop
    if wg_has_ball == 0
wg_rejoin_cycle = 48
    else
wg_rejoin_cycle = wg_player1_cycle - 7
    endif

;;; section wg_rows whole
wg_x_is_row set 1
wg_rows
wg_no_player0
    wg_no_player wg_player0_fetched
wg_no_player1
    wg_no_player wg_player1_fetched

; The ways into a lower line that is not a gap.
    if wg_has_gaps
wg_within_row
    wg_at 15
    wg_until wg_lower_cycle
    else
        if wg_is_one_loop
wg_row_done                             ; this lower line already shows the next row
    wg_at 1
    wg_step_row
    lda #wg_row_height
    wg_took 2
    wg_store_by wg_units_left, wg_lower_cycle
        endif
        ifconst readpaddle
wg_paddle_empty
    wg_idle 7
        endif
    endif

wg_lower_line
    wg_at wg_lower_cycle
    if wg_is_one_loop && wg_has_ball
    wg_draw_row_around_ball
    else
    wg_draw_row_and_count_ball wg_gap_delay
    endif
wg_ball_counted
    wg_enable ball, ENABL
    wg_until wg_player1_cycle
wg_first_unit
    wg_fetch_player 1, wg_no_player1
    wg_took -76

wg_player1_fetched                      ; the upper line
    if wg_is_one_loop
    bvs wg_last_line
    wg_took 2
    endif
    wg_show_player1
    if wg_gap_delay
    wg_enable_by_twin missile1, ENAM1
    else
    wg_count missile1
    wg_enable missile1, ENAM1
    endif
    wg_color_player0 20
    wg_draw_row
    wg_fetch_player 0, wg_no_player0
wg_player0_fetched
    sta GRP0
    wg_took 3-76

    if wg_has_gaps
    wg_enable_by_twin missile0, ENAM0
    wg_fetch_player0_color
    wg_until 7
    dec wg_units_left
    bne wg_within_row

        ifconst PFmaskvalue             ; the gap
    lda #PFmaskvalue
        else
    lda #0
        endif
    sta PF1L
    sta PF2
    wg_at 22
    wg_step_row
        if wg_is_one_loop == 0
    bmi wg_last_gap
    wg_took 2
        endif
    wg_start_row
    wg_rejoin wg_ball_counted, wg_rejoin_cycle

    else
    dec wg_units_left
    beq wg_row_done
    wg_at 0
        ifconst readpaddle
    wg_sample_paddle wg_lower_line, wg_paddle_empty
        else
    wg_use_spare_time
    wg_until wg_lower_cycle-3
    jmp wg_lower_line
        endif
    endif

; The ways out.
    if wg_is_one_loop
wg_last_line
    wg_at 3+wg_haste
    wg_show_player1
    wg_end_play_area
    endif

    if (wg_is_one_loop == 0) && wg_has_gaps
        if wg_draws_last_row == 0
wg_no_closing_player1
    wg_no_player wg_closing_player1_fetched
        endif
wg_last_gap
    wg_at 29+wg_haste
        ifconst PFcolors
    ldy #124
    lda (pfcolortable),y
    wg_took 7
    wg_store_by COLUPF, 40
        endif
        if wg_draws_last_row
    ldx playfieldpos
    wg_took 3
    wg_rejoin wg_last_ball_counted, 48+6*wg_has_ball
        else
    wg_count ball
    wg_enable ball, ENABL
    wg_until 58
    wg_fetch_player 1, wg_no_closing_player1
    wg_took -76
wg_closing_player1_fetched
    wg_show_player1
    wg_end_play_area
        endif
    endif

    if (wg_is_one_loop == 0) && (wg_has_gaps == 0)
wg_row_done                             ;    1   this lower line already shows the next row
    wg_step_row                         ;    5
    bpl wg_next_row                     ; 2  7
        if wg_shows_hidden_row
    ldx playfieldpos                    ; 3 10
    cpx #wg_row_height+1                ; 2 12
    bcs wg_no_last_row                  ; 2 14
        else
    wg_idle 7                           ;   14
        endif
    jmp wg_last_lower_line              ; 3 17
wg_next_row                             ;    8
    lda #wg_row_height                  ; 2 10
    sta.w wg_units_left                 ; 4 14
    bpl wg_lower_line                   ; 3 17   always: no row is 128 units tall
        if wg_shows_hidden_row
wg_no_last_row                          ;   15
    lda #0                              ; 2 17
    sta PF1                             ; 3 20
    jmp wg_last_row_done                ; 3 23
        endif
    endif
    wg_assert_one_page wg_rows
