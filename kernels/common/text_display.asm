; The fixed parts of screens and of `print`. The compiler writes the rest for each program, and expands these in each
; bank that needs them. A comment gives an instruction's cycles, then the cycle of the scanline on which it ends.

; A number is spelt as one nibble for each place: a digit, or one of these.
wg_blank_glyph = 10
wg_minus_glyph = 11                     ; and next comes "-1" in one place

; Starts the timer on cycle {2}, so that wg_await_timer ends {1} scanlines after this one began. It must run out by
; cycle 62 of the last of them. One write is not enough if it falls on the very cycle of a wrap.
    mac wg_start_timer
    lda #128 + [[[{1}] - 1] * 76 + 62 - [{2}] - 10 - 1] / 64
    sta TIM64T
    sta TIM64T
    endm

    mac wg_await_timer
.wait
    bit INTIM
    bmi .wait
    sta WSYNC
    endm

; Returns on cycle 10, X scanlines further down.
    mac wg_skip_lines
.line
    sta WSYNC
    dex
    bne .line
    rts
    endm

; Waits out the overscan as drawscreen does, sends vertical sync, and sets the TIA up. A is the background's colour.
    mac wg_open_frame
    tay
    lda #%1110                          ; three scanlines of VSYNC
.wait
    bit INTIM
    bmi .wait
.sync
    sta WSYNC
    sta VSYNC                           ; 3  3
    lsr                                 ; 2  5
    bne .sync                           ; 2  7
    wg_start_timer wg_lines_above, 7
    ldx #2
    stx VBLANK
    sty COLUBK
    inx                                 ; three close copies; bit 0 also sets the delays
    stx NUSIZ0
    stx NUSIZ1
    stx VDELP0
    stx VDELP1
    inx
    lda #0
.clear
    sta REFP0,x                         ; to PF2
    sta GRP0,x                          ; to ENABL
    dex
    bpl .clear
    sta GRP1                            ; for player0's delayed copy
    rts
    endm

    mac wg_open_picture
    wg_await_timer
    lda #0
    sta VBLANK
    endm

; Is called on cycle 10 below the picture, and leaves the TIA as drawscreen would.
    mac wg_close_frame
    lda #%10                            ; 2 18
    sta VBLANK                          ; 3 21
    wg_start_timer wg_lines_below, 21
    ifconst readpaddle
    lda #%11000010                      ; empties the paddles' capacitors
    sta VBLANK
    else
        ifconst qtcontroller
    lda qtcontroller                    ; bit 0 picks a QuadTari's pair of controllers
    lsr
    lda #%100
    ror
    sta VBLANK
        endif
    endif
    lda #0
    sta COLUBK
    sta NUSIZ0
    sta NUSIZ1
    sta VDELP0
    sta VDELP1
    sta HMCLR
    sta CXCLR
    ifnconst noscore
    lda scorecolor
    endif
    sta COLUP0
    sta COLUP1
    rts
    endm

; DPC+ lays out its score afresh in each of its own frames, so those bytes are free while a screen is drawn.
    mac wg_put_sprites_aside
    WG_POINT 0, wg_score_shapes
    ldx #wg_bytes_put_aside - 1
.byte_out
    lda player1x,x
    sta DF0WRITE
    dex
    bpl .byte_out
    rts
    endm

    mac wg_take_sprites_back
    WG_POINT 0, wg_score_shapes
    ldx #wg_bytes_put_aside - 1
.byte_in
    lda DF0DATA
    sta player1x,x
    dex
    bpl .byte_in
    rts
    endm

; Goes to entry X of the tables of low and high bytes {1} and {2}, in 19 cycles.
    mac wg_jump_by_table
    lda {1},x
    sta temp1
    lda {2},x
    sta temp2
    jmp (temp1)
    endm

; The same with entry X of table {3} in A, in 23 cycles.
    mac wg_draw_panel
    lda {1},x
    sta temp1
    lda {2},x
    sta temp2
    lda {3},x
    jmp (temp1)
    endm

; Puts glyph X of font {1} and glyph Y of font {2}, whose rows are {3} bytes apart, side by side in the bytes at {4}.
    mac wg_join_glyphs
wg_glyph_row set 0
    repeat 5
    lda {1} + wg_glyph_row * {3},x
    ora {2} + wg_glyph_row * {3},y
    sta {4} + wg_glyph_row
wg_glyph_row set wg_glyph_row + 1
    repend
    rts
    endm

; The routines that spell take a number at address X, low byte first, and leave its places there, highest first.

; Doubles a decimal number 8 times. The byte's bits leave at its top as the hundreds come in below them.
; Leaves the last two places in A too.
    mac wg_spell_magnitude
    lda #0
    ldy #8
    sed
    asl 0,x
.double
    sta 1,x
    adc 1,x
    rol 0,x
    dey
    bne .double
    cld
    ldy 0,x
    bne .spelt
    ldy #wg_blank_glyph
    sty 0,x
    cmp #$10
    bcs .spelt
    ora #wg_blank_glyph * 16
.spelt
    sta 1,x
    endm

    mac wg_spell_byte
    wg_spell_magnitude
    rts
    endm

    mac wg_spell_signed
    lda 0,x
    sta temp1
    bpl .positive
    lda #0
    sec
    sbc temp1
    sta 0,x
.positive
    wg_spell_magnitude
    bit temp1
    bpl .done
    cmp #wg_blank_glyph * 16
    bcc .sign_in_hundreds
    adc #16 - 1                         ; the blank in the tens becomes a minus
    sta 1,x
    rts
.sign_in_hundreds
    lda 0,x
    lsr                                 ; a 1 sets the carry, and a blank does not
    lda #wg_minus_glyph
    adc #0
    sta 0,x
.done
    rts
    endm

; Doubles three decimal bytes 16 times, with a bit of the word coming in each time.
    mac wg_spell_word
    lda 0,x
    sta temp1
    lda 1,x
    sta temp2
    lda #0
    sta 0,x
    sta 1,x
    sta 2,x
    ldy #16
    sed
.double
    asl temp1
    rol temp2
    lda 2,x
    adc 2,x
    sta 2,x
    lda 1,x
    adc 1,x
    sta 1,x
    rol 0,x                             ; never past 6, so it needs no decimal sum
    dey
    bne .double
    cld
    wg_spell_score
    endm

; Blanks the zeros that lead three decimal bytes, but not the last.
    mac wg_spell_score
    ldy #3
.pair
    lda 0,x
    cmp #$10
    bcs .done
    ora #wg_blank_glyph * 16
    sta 0,x
    dey
    beq .done
    cmp #wg_blank_glyph * 16
    bne .done
    lda #wg_blank_glyph * 17
    sta 0,x
    inx
    bne .pair
.done
    rts
    endm

; The start and end of `print` in the standard and multisprite kernels. The start takes 22 cycles, or 28 with bars.
    mac wg_begin_print
    lda #0
    sta GRP0
    sta GRP1
    lda #3                              ; three close copies; bit 0 also sets the delays
    sta NUSIZ0
    sta NUSIZ1
    sta VDELP0
    sta VDELP1
    ifconst pfscore
    lda pfscorecolor
    sta COLUPF
    endif
    endm

    mac wg_end_print
    ifconst pfscore
    sty PF1
    endif
    sty VDELP0
    sty VDELP1
    sty NUSIZ0
    sty NUSIZ1
    wg_end_picture
    endm

; For `print` in DPC+: adds to temp1 the row of glyph A in font {1} that table {2} gives for scanline Y.
    mac wg_add_glyph
    clc
    adc {2},y
    tax
    lda {1},x
    ora temp1
    endm

    mac wg_fill_print_colours
    ldy #8
.colour
    sta DF0WRITE
    dey
    bne .colour
    endm
