; The last playfield row, which has the units that the first row lacks and is hidden until the playfield
; scrolls. With no_blank_lines it shows for one line even then.
;
; X counts from playfieldpos up to the row height. As in batari Basic's picture, missile1 changes in mid-line
; here, and player0 keeps the colour that it had.

;;; section wg_last_row whole
wg_x_is_row set 0
    if wg_draws_last_row
wg_last_row
wg_last_no_player1
    wg_no_player wg_last_player1_fetched
        if wg_shows_hidden_row
wg_last_no_player0
    wg_no_player wg_last_player0_fetched
            ifconst readpaddle
wg_last_paddle_empty
    wg_idle 7
            endif
        endif

wg_last_lower_line
    wg_at 17
    wg_draw_row_and_count_ball 1
wg_last_ball_counted
    wg_enable ball, ENABL
    wg_until 61
    wg_fetch_player 1, wg_last_no_player1
    wg_took -76
wg_last_player1_fetched
    wg_show_player1

        if wg_shows_hidden_row
    inx
    cpx #wg_row_height+1
    bcs wg_last_row_done
    wg_took 6
wg_last_row_done_cycle = wg_cycle + 1
    wg_count missile1
    wg_draw_row
    wg_enable missile1, ENAM1
    wg_color_player0 55
    wg_fetch_player 0, wg_last_no_player0
wg_last_player0_fetched
    sta GRP0
    wg_took 3-76
            ifconst readpaddle
    wg_sample_paddle wg_last_lower_line, wg_last_paddle_empty
            else
    wg_enable_by_twin missile0, ENAM0
    wg_until 14
    jmp wg_last_lower_line
            endif
    wg_at wg_last_row_done_cycle
        endif

wg_last_row_done
    wg_end_play_area
    wg_assert_one_page wg_last_row
    endif
