; The end of the play area: one more upper line, without playfield, after which everything is switched off.

; With banks and gaps, batari Basic draws all that follows the last gap a cycle sooner, so that block 15 of
; the hidden row shows block 16. Games were made to that picture, so wg_cycle runs ahead by as much.
    ifconst bankswitch
wg_haste = wg_has_gaps
    else
wg_haste = 0
    endif

; Follows the last line's wg_show_player1, by cycle 21.
    mac wg_end_play_area
    ldx #0
    stx PF1
    stx PF2
    wg_took 8
    if wg_cycle < 27                    ; PF0's left half shows first, as in batari Basic
    wg_until wg_cycle + (33 - wg_cycle) / 7 * 7
    endif
    stx PF0
    wg_took 3
    ifconst shakescreen
    wg_until 47
    bit shakescreen
    bpl .clear_objects                  ; wins back most of the line that the top lost
    endif
    sta WSYNC
.clear_objects
    stx REFP0
    stx REFP1
    stx GRP0
    stx GRP1
    stx HMCLR
    stx ENAM0
    stx ENAM1
    stx ENABL                           ; delayed: the ball lasts until GRP1 is next written
    jmp wg_below_play_area              ; cycle 27
    endm
