; Draws the play area, one unit at a time.
;
; A unit's upper scanline changes both players, the ball and the playfield; its lower one changes
; the missiles. player0 and the ball are vertically delayed, so they are loaded during the unit
; before, and appear when GRP1 is written. The stack pointer walks over ENABL, ENAM1 and ENAM0,
; where php stores a comparison's Z flag in the bit that enables the object.
;
; Handing player1 over to the next virtual sprite takes the two units above that sprite's top row.
;
; Comments give an instruction's cycles and the cycle of the scanline on which it ends, along the
; longest path. Pictures are indexed by row, so they may lie at any address: every scanline has room
; for the extra cycle of each read that crosses a page.

;;; section wg_picture whole
; The handover's third scanline: the upper one of unit y + 1. Entered on cycle 3.
wg_dress_sprite
    lda #0                              ; 2   5
    sta GRP1                            ; 3   8
    ldy wg_next_sprite                  ; 3  11
    ldx #ENABL                          ; 2  13
    txs                                 ; 2  15
    lda _NUSIZ1,y                       ; 4  19
    sta.w NUSIZ1                        ; 4  23  missile1 shows when its width and colour change
    sta REFP1                           ; 3  26
    lda _COLUP1,y                       ; 4  30
    sta COLUP1                          ; 3  33
    lda player1pointerhi,y              ; 4  37
    sta wg_sprite_shape+1               ; 3  40
    lda wg_successors,y                 ; 4  44
    sta wg_next_sprite                  ; 3  47
    tay                                 ; 2  49
    lda player1y,y                      ; 4  53
    ldy wg_handover                     ; 3  56  y + 2
    clc                                 ; 2  58
    adc #wg_handover_lead               ; 2  60
    sta wg_handover                     ; 3  63
    dey                                 ; 2  65
    cpy bally                           ; 3  68
    php                                 ; 3  71
    sta HMOVE                           ; 3  74  this early, it leaves no black bar

    cpy missile1y                       ; 3   1
    php                                 ; 3   4
    cpy missile0y                       ; 3   7
    php                                 ; 3  10
    txs                                 ; 2  12
    dey                                 ; 2  14
    tya                                 ; 2  16
    tax                                 ; 2  18
    and wg_row_mask                     ; 3  21
    bne wg_first_unit                   ; 2  23
    dec wg_field_row                    ; 5  28

; The way in, with the top unit in X and the stack pointer at ENABL.
wg_first_unit
    dec wg_player0_row                  ; 5  33
    ldy wg_player0_row                  ; 3  36
    cpy player0height                   ; 3  39
    bcs wg_next_unit                    ; 2  41
    lda (player0pointer),y              ; 5  46
    sta GRP0                            ; 3  49

wg_next_unit
    cpx #wg_end_unit                    ; 2  51
    beq wg_last_unit_done               ; 2  53
    txa                                 ; 2  55
    sbc wg_sprite_bottom                ; 3  58  the carry is set
    tay                                 ; 2  60
    lda #0                              ; 2  62
    bcc wg_upper_line                   ; 2  64
    lda (wg_sprite_shape),y             ; 5  69
wg_upper_line
    sta WSYNC                           ; 3  72

    sta GRP1                            ; 3   3
    ldy wg_field_row                    ; 3   6
    lda (PF1pointer),y                  ; 5  11
    sta PF1                             ; 3  14
    lda (PF2pointer),y                  ; 5  19
    sta PF2                             ; 3  22
    dec wg_player0_row                  ; 5  27
    ldy wg_player0_row                  ; 3  30
    cpy player0height                   ; 3  33
    bcs wg_load_ball                    ; 2  35  below its picture player0 keeps row 0, which is blank
    lda (player0pointer),y              ; 5  40
    sta GRP0                            ; 3  43
wg_load_ball
    cpx bally                           ; 3  46
    php                                 ; 3  49
    cpx wg_handover                     ; 3  52
    bcs wg_lower_line                   ; 2  54
    jmp wg_hand_over                    ; 3  57
wg_lower_line
    sta WSYNC                           ; 3  58

    cpx missile1y                       ; 3   3
    php                                 ; 3   6
    cpx missile0y                       ; 3   9
    php                                 ; 3  12
    pla                                 ; 4  16
    pla                                 ; 4  20
    pla                                 ; 4  24
    dex                                 ; 2  26
    txa                                 ; 2  28
    and wg_row_mask                     ; 3  31
    bne wg_next_unit                    ; 2  33
    dec wg_field_row                    ; 5  38
    jmp wg_next_unit                    ; 3  41

wg_last_unit_done
    jmp wg_below_picture                ; 3  57
    wg_assert_one_page wg_dress_sprite

;;; section wg_hand_over whole
; Entered on the upper scanline of unit y + 3, which is in X, with the carry clear.
wg_hand_over
    ldy wg_next_sprite                  ; 3  60
    txa                                 ; 2  62
    sbc player1height,y                 ; 4  66  a sprite that reaches below unit 0 wraps, and is not drawn
    sta wg_sprite_bottom                ; 3  69
    sta WSYNC                           ; 3  72

; The next two scanlines have no time for the playfield at their start, so each one's is written at
; the end of the scanline before: PF2 on cycles 60 to 64 and PF1 from cycle 70, behind the beam.
    cpx missile1y                       ; 3   3
    php                                 ; 3   6
    cpx missile0y                       ; 3   9
    php                                 ; 3  12
    lda player1pointerlo,y              ; 4  16
    sta wg_sprite_shape                 ; 3  19
    dex                                 ; 2  21
    stx wg_handover                     ; 3  24
    txa                                 ; 2  26
    and wg_row_mask                     ; 3  29
    bne wg_same_row                     ; 2  31
    dec wg_field_row                    ; 5  36
wg_same_row
    ldy wg_field_row                    ; 3  39
    cmp #1                              ; 2  41
    bne wg_rows_known                   ; 3  44
    dec wg_field_row                    ;        for the unit after; only if the branch above was taken
wg_rows_known
    sec                                 ; 2  46
    lax (PF1pointer),y                  ; 5  51
    lda (PF2pointer),y                  ; 5  56
    ldy wg_next_sprite                  ; 3  59
    sta PF2                             ; 3  62
    lda player1x,y                      ; 4  66
    ldy #0                              ; 2  68
    stx PF1                             ; 3  71
    sta WSYNC                           ; 3  74

; Unit y + 2. Each 15 pixels of x add five cycles.
    sty GRP1                            ; 3   3
wg_approach_sprite
    sbc #15                             ; 2   5
    bcs wg_approach_sprite              ; 2   7
    wg_fine_motion                      ; 10 17
    sta HMP1                            ; 3  20
    sta RESP1                           ; 3  23
    sta WSYNC                           ; 3  26

    ldx #ENABL                          ; 2   2
    txs                                 ; 2   4
    ldx wg_handover                     ; 3   7
    cpx bally                           ; 3  10
    php                                 ; 3  13
    cpx missile1y                       ; 3  16
    php                                 ; 3  19
    cpx missile0y                       ; 3  22
    php                                 ; 3  25
    dec wg_player0_row                  ; 5  30
    ldy wg_player0_row                  ; 3  33
    cpy player0height                   ; 3  36
    bcs wg_no_player0                   ; 2  38
    lda (player0pointer),y              ; 5  43
    sta GRP0                            ; 3  46
wg_early_playfield
    lda wg_row_mask                     ; 3  49
    beq wg_skip_row                     ; 2  51
    ldy wg_field_row                    ; 3  54
    lda (PF2pointer),y                  ; 5  59
    sta PF2                             ; 3  62
    lda (PF1pointer),y                  ; 5  67
    sta PF1                             ; 3  70
wg_sprite_placed
    sta WSYNC                           ; 3  73
    jmp wg_dress_sprite                 ; 3   3

wg_no_player0                           ;    39
    nop                                 ; 2  41
    nop                                 ; 2  43
    bcs wg_early_playfield              ; 3  46

; When rows are one unit tall, a handover shows its first row twice and leaves out its second.
wg_skip_row                             ;    52
    dec wg_field_row                    ; 5  57
    jmp wg_sprite_placed                ; 3  60
    wg_assert_one_page wg_hand_over
