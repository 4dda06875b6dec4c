; drawscreen: waits out the overscan, sends vertical sync, places the objects, runs the program's vblank
; block and goes on to `kernel`. The score's digits are looked up during sync, when nothing else can be done.

; When interlacing, Y is 0 in an odd field, whose sync comes later in the line: 18 cycles against 5.
    mac wg_delay_odd_field
    ifconst interlaced
    tya
    bne .even
    wg_idle 14
.even
    endif
    endm

; Version 0.99 counted x from 14 pixels further left.
    ifconst legacy
wg_legacy_x = legacy < 100
    else
wg_legacy_x = 0
    endif

    ifconst noscore
        ifconst minikernel
wg_needs_digits = 1
        else
wg_needs_digits = 0
        endif
    else
wg_needs_digits = 1
    endif

;;; section drawscreen whole
drawscreen
    ifconst debugscore
    wg_show_cycles_left
    endif
    ifconst debugcycles
    lda INTIM
    bmi wg_in_time
    sta COLUBK
wg_in_time
    endif
    ifconst interlaced
    php                                 ; the 6507 has no interrupts, so their flag can tell the two fields apart
    pla
    eor #%00000100
    pha
    plp
    and #%00000100
    tay
    endif

wg_await_sync
    lda INTIM
    bmi wg_await_sync
    sta WSYNC
    ldx #2                              ; 2  2
    nop                                 ; 2  4  sync must end on the cycle on which it starts
    wg_delay_odd_field
    stx VSYNC                           ; 3  7
wg_sync_line
    if wg_needs_digits
    wg_point_at_digits                  ;   49
    endif
    dex                                 ; 2 51
    sta WSYNC
    bpl wg_sync_line                    ; 2  2
    wg_delay_odd_field
    inx                                 ; 2  4
    stx VSYNC                           ; 3  7
    stx VBLANK                          ; 3 10
    ifconst overscan_time
    lda #128+overscan_time              ; 2 12
    else
    lda #128+37                         ; 2 12
    endif
    sta TIM64T                          ; 4 16

    if wg_legacy_x
    ldx #4
wg_shift_object
    lda player0x,x
    sec
    sbc #14
    sta temp1,x
    dex
    bpl wg_shift_object
    endif

; An object a line: dividing x by 15 takes as long as the beam needs to get there.
    ldx #5
    bne wg_next_object
wg_place_object                         ;    5
    if wg_legacy_x
    lda temp1,x                         ; 4  9
    else
    lda player0x,x                      ; 4  9
    endif
    sec                                 ; 2 11
wg_pass_15_pixels
    sbc #15                             ; 2 13
    bcs wg_pass_15_pixels               ; 2 15, and 5 for each 15 pixels
    sta temp1,x                         ; 4 19
    sta RESP0,x                         ; 4 23
wg_next_object
    sta WSYNC
    dex                                 ; 2  2
    bpl wg_place_object                 ; 3  5

; The remainders, left as -15 to -1, become motions from 7 left to 7 right.
    ldx #4
wg_nudge_object
    lda #8
    sec
    sbc temp1,x
    asl
    asl
    asl
    asl
    sta HMP0,x
    dex
    bpl wg_nudge_object
    sta WSYNC
    sta HMOVE                           ; 3  3
; The starfield trick starts a missile drifting in the vblank block, so its stars depend on the line where the
; block starts. A program that writes HMOVE gives up 123 cycles to start when batari Basic's would.
    ifconst wg_program_moves_objects
        ifconst vblank_bB_code
    ldx #24                             ; 2  5
wg_delay_vblank
    dex
    bne wg_delay_vblank                 ;   48   of the next line
    nop                                 ; 2 50
        endif
    endif
    wg_assert_one_page drawscreen

    ifconst vblank_bB_code
    jsr vblank_bB_code
    endif
wg_await_picture
    lda INTIM
    bmi wg_await_picture
    jmp kernel
