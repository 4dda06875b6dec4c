; Below the play area: the overscan timer, the minikernel, the score and the end of the picture.

; Added to what the picture has left of its 255 ticks, so that overscan ends at a fixed time.
    ifconst vblank_time
wg_overscan_ticks = vblank_time + 99 - wg_pal
    else
wg_overscan_ticks = 43 + 99
    endif

; A very short picture leaves more ticks than the timer can then hold, so its overscan starts by waiting.
    ifconst PFheights
wg_short_picture = 0
    else
        ifconst PFcolorandheight
wg_short_picture = 0
        else
wg_short_picture = (128 - wg_first_index) / pfwidth * wg_row_height * 152 / 64 + 5 <= wg_overscan_ticks
        endif
    endif

; A minikernel starts on the cycle that it would in batari Basic, where each missile lost to an option saves six.
wg_cycles_saved set 0
    ifconst player1colors
wg_cycles_saved set 6
    endif
    ifconst readpaddle
wg_cycles_saved set wg_cycles_saved + 6
    endif
    ifconst playercolors
wg_cycles_saved set 12
    endif

    mac wg_end_picture
    wg_load_blanking
    sta WSYNC
    sta VBLANK
    if wg_short_picture
.wait
    lda INTIM
    cmp #256-wg_overscan_ticks
    bcs .wait
    adc #wg_overscan_ticks
    sta TIM64T
    endif
    RETURN
    endm

    include "score_display.asm"

;;; section wg_below_play_area
wg_below_play_area                      ;   27
    if wg_short_picture
    wg_idle 39-wg_cycles_saved          ;   66
    else
    wg_idle 27-wg_cycles_saved          ;   54
    lda INTIM                           ; 4 58
    clc                                 ; 2 60
    adc #wg_overscan_ticks              ; 2 62
    sta TIM64T                          ; 4 66
    endif
    ifconst minikernel
    jsr minikernel                      ; 6 72
    endif

    ifconst noscore
    wg_end_picture
    else
    wg_draw_score
    endif
