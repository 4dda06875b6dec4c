; One frame: vertical sync, the work done in the vertical blank, and what comes below the play area.
; The program runs during the overscan, between one drawscreen and the next.

; Timers count down from 128 more than their length, and have run out when bit 7 clears.
    ifconst overscan_time
wg_vblank_ticks = overscan_time + 5
    else
wg_vblank_ticks = 42
    endif

; Whole scanlines from the one below the play area's last to the one before VSYNC.
    ifconst vblank_time
wg_overscan_lines = [[vblank_time + 9] * 64 + 42] / 76 + 2 * [88 - wg_units]
    else
wg_overscan_lines = 44 + 2 * [88 - wg_units]
    endif

; A minikernel may show the score itself.
wg_needs_digits set 1
    ifconst noscore
        ifnconst minikernel
wg_needs_digits set 0
        endif
    endif

; The overscan timer's value if the handovers added {1} scanlines, which it takes back. It starts on
; cycle 19 of a scanline, and must run out by cycle 62 of another.
    mac wg_overscan_timer
    .byte 128 + [[wg_overscan_lines - {1}] * 76 + 62 - 19 - 1] / 64
    endm

; Puts the object whose reset register is {1} + X at the x in A, once HMOVE is written.
    mac wg_place
    sec
    sta WSYNC
.coarse
    sbc #15                             ; 2   2
    bcs .coarse                         ; 2   4  and five more for each 15 pixels
    wg_fine_motion                      ; 10 14
    sta {1}+HMP0-RESP0,x                ; 4  18
    sta.wx {1},x                        ; 5  23
    endm

    mac wg_end_picture
    wg_load_blanking
    sta WSYNC
    sta VBLANK
    RETURN
    endm

;;; section drawscreen
drawscreen
    ifconst debugscore
    wg_show_cycles_left
    endif
wg_await_sync
    lda INTIM
    bmi wg_await_sync
    lda #%1110                          ; three scanlines of VSYNC
wg_sync_line
    sta WSYNC
    sta VSYNC                           ; 3   3
    lsr                                 ; 2   5
    bne wg_sync_line                    ; 2   7
    lda #128 + wg_vblank_ticks          ; 2   9
    sta TIM64T                          ; 4  13
    lda #1
    sta VDELP0
    sta VDELBL
    ifconst vblank_bB_code
    jsr vblank_bB_code
    endif

    jsr wg_place_objects
    jsr wg_choose_sprites
    ldx wg_late_lines
    lda wg_overscan_timers,x
    pha                                 ; for wg_below_picture

; The first handover, and the row that player0's picture would have just above the top unit.
    lda #256 - wg_handover_lead
    sta wg_nobody_y                     ; its handover would begin below unit 0
    ldy wg_next_sprite
    lda player1y,y
    clc
    adc #wg_handover_lead
    sta wg_handover
    lda #wg_top_unit + 2
    clc
    adc player0height
    sec
    sbc player0y
    sta wg_player0_row

    jsr wg_start_playfield
    lda #0
    sta PF1
    sta PF2
    sta GRP0
    sta GRP1

; Each handover ends in an early HMOVE, to which $80 means standing still.
    lda #$80
    sta HMP0
    sta HMM0
    sta HMM1
    sta HMBL
    sta wg_sprite_bottom                ; above every unit, so that player1 is blank

wg_await_picture
    lda INTIM
    bmi wg_await_picture
    lda #0
    sta WSYNC
    sta VBLANK                          ; 3   3
    sta CXCLR                           ; 3   6
    tsx                                 ; 2   8
    stx wg_saved_stack                  ; 3  11
    ldx #ENABL                          ; 2  13
    txs                                 ; 2  15
    ldx #wg_top_unit                    ; 2  17
    jmp wg_first_unit                   ; 3  20

;;; section wg_overscan_timers
wg_overscan_timers
    wg_overscan_timer 0
    wg_overscan_timer 1
    wg_overscan_timer 2
    wg_overscan_timer 3
    wg_overscan_timer 4
    wg_overscan_timer 5

;;; section wg_start_playfield
; Sets wg_row_mask, and wg_field_row to the top row. pfheight should be one less than a power of
; two; only its lowest run of ones counts.
wg_start_playfield
    ldx pfheight
    lda PF1pointer
    cmp #<wg_blank_playfield
    bne wg_make_row_mask
    lda PF1pointer+1
    cmp #>wg_blank_playfield
    bne wg_make_row_mask
    lda #$FF                            ; one row covers the screen, whatever pfheight is
    sta wg_row_mask
    lda #0
    sta wg_field_row
    rts
wg_make_row_mask
    stx wg_row_mask
    inx
    txa
    eor wg_row_mask
    lsr
    sta wg_row_mask
    if wg_end_unit > 0
    eor #$FF                            ; count from the start of the row in which the picture ends
    and #wg_end_unit
    eor #$FF
    clc
    adc #wg_top_unit
    else
    lda #wg_top_unit - 1
    endif
    sta wg_field_row
    lda wg_row_mask
    beq wg_playfield_started
wg_halve_rows
    lsr wg_field_row
    lsr
    bne wg_halve_rows
wg_playfield_started
    rts

wg_blank_playfield
    .byte 0, 0, 0, 0, 0, 0              ; as many rows as pfread can ask for at the first pfheight

;;; section wg_place_objects whole
; Places the missiles, the ball and player0. What is left of a scanline goes to the score's digits.
wg_place_objects
    ldx #2
wg_place_object
    lda missile0x,x
    wg_place RESM0
    if wg_needs_digits
    wg_point_at_digits
    endif
    dex
    bpl wg_place_object
    inx
    lda player0x
    wg_place RESP0
    sta WSYNC
    sta HMOVE
    rts
    wg_assert_one_page wg_place_objects

;;; section wg_below_picture
wg_below_picture
    sta WSYNC
    ldx wg_saved_stack                  ; 3   3
    txs                                 ; 2   5
    pla                                 ; 4   9
    tax                                 ; 2  11
    ldy #0                              ; 2  13
    sty PF0                             ; 3  16
    sty PF1                             ; 3  19
    sty PF2                             ; 3  22
    sty ENABL                           ; 3  25
    sty ENAM0                           ; 3  28  a missile at the far left shows on this scanline
    sty ENAM1                           ; 3  31
    sta WSYNC

    sty GRP0                            ; 3   3
    sty GRP1                            ; 3   6
    sty REFP0                           ; 3   9
    sty REFP1                           ; 3  12
    sty HMCLR                           ; 3  15
    stx TIM64T                          ; 4  19

; A minikernel starts on the cycle that it would in batari Basic, and has as long to return.
    ifconst minikernel
    wg_idle 23                          ;    42
    jsr minikernel                      ; 6  48
        ifconst noscore
    wg_idle 11
        else
            ifconst pfscore
    wg_idle 4
            else
    wg_idle 10
            endif
        endif
    else
        ifnconst noscore
    sta WSYNC
        endif
    endif

    ifconst noscore
    wg_end_picture
    else
    wg_draw_score
    endif
