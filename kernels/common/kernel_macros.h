; Macros that more than one kernel uses.

; Spends {1} cycles, but not 1, in fewer bytes than `sleep`. Loses A and the N and Z flags, and keeps the others.
; Pulling before pushing leaves the stack as it was and needs no room in it.
    mac wg_idle
wg_idle_cycles set {1}
    if wg_idle_cycles < 0 || wg_idle_cycles == 1
    echo "a kernel cannot idle for", [wg_idle_cycles]d, "cycles"
    err
    endif
    repeat wg_idle_cycles / 7 - [wg_idle_cycles % 7 == 1]
    pla
    pha
wg_idle_cycles set wg_idle_cycles - 7
    repend
    if wg_idle_cycles & 1
    lda temp1
    endif
    repeat wg_idle_cycles / 2 - (wg_idle_cycles & 1)
    nop
    repend
    endm

; The assembler can count a scanline's cycles: wg_cycle is the one on which the last instruction ended.
    mac wg_at
wg_cycle set {1}
    endm

    mac wg_took
wg_cycle set wg_cycle + {1}
    endm

; Idles until cycle {1}, as wg_idle does.
    mac wg_until
    wg_idle ({1}) - wg_cycle
    wg_at {1}
    endm

; Stores A at {1}, by cycle {2}. A store takes up a single cycle to spare, which nothing else could.
    mac wg_store_by
    if ({2}) - wg_cycle == 4
    sta.w {1}
    wg_took 4
    else
    sta {1}
    wg_took 3
    endif
    endm

; A branch that crosses a page takes a cycle more, so timed code from label {1} to here must not.
    mac wg_assert_one_page
    if (>{1}) != (>(* - 1))
    echo "a kernel's timed loop crosses a page at", {1}
    err
    endif
    endm

; Loads the value for VBLANK that ends the picture.
    mac wg_load_blanking
    ifconst readpaddle
    lda #%11000010                      ; also empties the paddles' capacitors
    else
        ifconst qtcontroller
    lda qtcontroller                    ; bit 0 picks a QuadTari's pair of controllers
    lsr
    lda #%00000100
    ror
        else
    lda #%00000010
        endif
    endif
    endm

; Shows 64 times the timer's distance from the deadline as the score: white if in time, red if late.
    mac wg_show_cycles_left
    lda INTIM
    ifconst mincycles
    cmp mincycles
    bcc .fewest
    lda mincycles
.fewest
    sta mincycles
    endif
    ldy #$0E
    eor #$80
    bpl .in_time
    ldy #$40
    eor #$FF
.in_time
    sty scorecolor
    tax
    lda #0
    sta score+1
    sed
.add_tick
    dex
    bmi .counted
    clc
    adc #$64
    bcc .add_tick
    tay
    lda score+1
    adc #0
    sta score+1
    tya
    bcc .add_tick
.counted
    cld
    sta score+2
    endm

; Turns A, 8 times a digit, into the low byte of its shape. The carry must be clear. At most 8 cycles.
    mac wg_find_digit
    ifconst wg_last_digit
    cmp #wg_last_digit
    bcc .known
    lda #wg_last_digit-1
.known
    endif
    adc #<scoretable
    endm

; The compiler defines wg_score_unused for a program that leaves the score alone. Unless an option needs the
; full routine, its six zeros are then drawn from one shape.
    ifconst wg_score_unused
        ifnconst debugscore
            ifnconst pfscore
                ifnconst scorefade
wg_score_is_zero = 1
                endif
            endif
        endif
    endif

; Looks up the two digits of the score's byte X, for wg_draw_score or a minikernel.
    mac wg_point_at_digits
    ifnconst wg_score_is_zero
    lda score,x                         ; 4  4
    asr #$F0                            ; 2  6
    wg_find_digit                       ;   14
    sta scorepointers,x                 ; 4 18
    lda score,x                         ; 4 22
    and #$0F                            ; 2 24
    asl                                 ; 2 26
    asl                                 ; 2 28
    asl                                 ; 2 30
    wg_find_digit                       ;   38
    sta scorepointers+3,x               ; 4 42
    endif
    endm
