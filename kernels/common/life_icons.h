; What the two minikernels for `lives` share. player0's copies are the odd icons and player1's the even.

wg_one_life = 32                        ; the count is in the top three bits

; Gives player {1} its copies, from `lives` in X: a comparison for each further copy shifts in a bit of NUSIZ.
; They stand 16 pixels apart if {2} is 1, and 8 apart if it is 0. This must follow the strobe: a size that changes
; while the player is being drawn disturbs its next line.
    mac wg_count_icons
    lda #0
    cpx #(5 + {1}) * wg_one_life
    rol
    cpx #(3 + {1}) * wg_one_life
    rol
    repeat {2}
    asl
    repend
    wg_took 10+2*{2}
    wg_store_by NUSIZ{1}, 70
    endm

; Strobes player {1} as soon as the beam has reached pixel {2}, and notes the motion that brings it back there.
; That is for an HMOVE at the end of the line, which leaves no black bar and moves 8 further left.
    mac wg_strobe_icons
wg_icon_wait set ({2} + 63 + 2) / 3 - 3 - wg_cycle
    if wg_icon_wait > 0
    wg_until wg_cycle + wg_icon_wait + (wg_icon_wait == 1)
    endif
    sta RESP{1}
    wg_took 3
wg_icon_motion{1} = ((3 * wg_cycle - 63 - ({2}) + 8) & 15) << 4
    endm

; Sets up the players' motions, whose bit 0 also turns their delay off.
    mac wg_nudge_icons
    lda #wg_icon_motion0
    sta HMP0
    sta VDELP0
    lda #wg_icon_motion1
    sta HMP1
    sta VDELP1
    wg_took 16
    endm

    mac wg_color_icons
    lda lifecolor
    sta COLUP0
    sta COLUP1
    wg_took 9
    endm
