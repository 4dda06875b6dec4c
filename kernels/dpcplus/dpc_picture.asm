; The play area: 177 scanlines, drawn in pairs.
;
; The ARM helper has already made every decision. It leaves the sprites in tables with an entry for each
; line, and a script with the address of the code for each pair's odd line, so nothing here counts or
; compares: the even line ends by jumping through the script, and every odd line comes back to it.
;
; Fast fetch is on, so `lda #<REGISTER` reads that register in two cycles, and no other `lda #` may have
; an operand under $28.
;
; These cycles show in the picture, and are the ones that games were drawn against:
;   HMOVE 73; COLUPF 26 (25 after the last strobe); the right half's PF2 48 exactly and PF1 56; the next line's PF1 no sooner than 69;
;   RESP1 23 to 73 in fives; NUSIZ1 58 in a move to the left half, and 40 in one to the right.

WG_COLOUR0    = <DF0DATA
WG_MISSILE0   = <DF0FLAG
WG_COLOUR1    = <DF1DATA
WG_MISSILE1   = <DF1FLAG
WG_SHAPE0     = <DF2DATAW
WG_SHAPE1     = <DF3DATA
WG_BALL       = <DF3FLAG
WG_ARGUMENT   = <DF6DATA
WG_COLUMN0    = <DF0FRACDATA
WG_COLUMN1    = <DF1FRACDATA
WG_COLUMN2    = <DF2FRACDATA
WG_COLUMN3    = <DF3FRACDATA
WG_FOREGROUND = <DF4FRACDATA
WG_BACKGROUND = <DF6FRACDATA
wg_script     = DF4DATA         ; `jmp (wg_script)` takes its high byte from DF5DATA

; WG_FEED register, fetcher: five cycles.
    mac WG_FEED
    lda #{2}
    sta {1}
    endm

; The cartridge takes any byte $A9 for `lda #`, even an address's low byte, and would replace a high
; byte under $28. The mirror of bank 1 at $F000 has none.
    mac WG_JUMP
    jmp {1} | $F000
    endm

; What an odd line must do before cycle 38 besides its strobe. player0 and the ball are delayed, so
; these values show on the next line.
    mac WG_LEFT_HALF
    WG_FEED PF2, WG_COLUMN1
    WG_FEED ENABL, WG_BALL
    WG_FEED GRP0, WG_SHAPE0
    endm

; Cycles 20 to 48 of a move to the right half. X is the next sprite's NUSIZ.
    mac WG_BEFORE_LATE_STROBE
    WG_LEFT_HALF                    ; 15 35
    ldy #$70                        ;  2 37  for wg_strobe_48
    stx NUSIZ1                      ;  3 40
    stx REFP1                       ;  3 43
    WG_FEED PF2, WG_COLUMN2         ;  5 48
    endm

;;; section wg_open_picture whole
wg_open_picture
    ldx #0
wg_wait_for_vblank
    bit INTIM
    bmi wg_wait_for_vblank
    sta WSYNC
    lda #1                          ;  2  2
    ldy #WG_PICTURE_TICKS + 1       ;  2  4
    nop                             ;  2  6
    sty TIM64T                      ;  4 10  the clock by which a collision's line is told
    sta VDELP0                      ;  3 13
    sta VDELBL                      ;  3 16
    stx FASTFETCH                   ;  4 20
    WG_FEED GRP0, WG_SHAPE0         ;  5 25
    WG_IDLE 28                      ; 28 53
    stx VBLANK                      ;  3 56
    SLEEP 5                         ;  5 61
    WG_JUMP wg_end_of_odd_line      ;  3 64

;;; section wg_even_line whole
; A strobe on cycle 48 would clash with PF2, so this one is 15 pixels late and an extra HMOVE makes up for it.
wg_strobe_48
    WG_BEFORE_LATE_STROBE           ; 28 48
    lda #WG_COLUMN3                 ;  2 50
    sta RESP1                       ;  3 53
    sta PF1                         ;  3 56
    sty HMP1                        ;  3 59
    SLEEP 5                         ;  5 64
    WG_FEED PF1, WG_COLUMN0         ;  5 69
    lda #WG_COLOUR0                 ;  2 71
    sta HMOVE                       ;  3 74

wg_even_line
    sta COLUP0                      ;  3  1
    WG_FEED COLUP1, WG_COLOUR1      ;  5  6
wg_even_line_coloured
    WG_FEED GRP1, WG_SHAPE1         ;  5 11
    WG_FEED ENAM0, WG_MISSILE0      ;  5 16
    WG_FEED COLUBK, WG_BACKGROUND   ;  5 21
    WG_FEED COLUPF, WG_FOREGROUND   ;  5 26
    WG_LEFT_HALF                    ; 15 41
    nop                             ;  2 43
wg_even_line_centre
    WG_FEED PF2, WG_COLUMN2         ;  5 48
    SLEEP 3                         ;  3 51
    WG_FEED PF1, WG_COLUMN3         ;  5 56
    jmp (wg_script)                 ;  5 61

; The pair after a move gives player1 its fine motion.
wg_settling_pair
    lda #WG_ARGUMENT                ;  2 63
    WG_JUMP wg_odd_line             ;  3 66
wg_plain_pair
    lda #$80                        ;  2 63
    SLEEP 3                         ;  3 66
wg_odd_line
    sta HMP1                        ;  3 69
    sta.w HMOVE                     ;  4 73
    WG_FEED COLUP0, WG_COLOUR0      ;  5  2
    WG_FEED COLUP1, WG_COLOUR1      ;  5  7
    WG_FEED GRP1, WG_SHAPE1         ;  5 12
    WG_FEED ENAM1, WG_MISSILE1      ;  5 17
    WG_FEED PF1, WG_COLUMN0         ;  5 22
    WG_LEFT_HALF                    ; 15 37
    nop                             ;  2 39
    ifconst DPC_kernel_options
    ldx INTIM                       ;  4 43
    else
    SLEEP 4                         ;  4 43
    endif
    WG_FEED PF2, WG_COLUMN2         ;  5 48
    SLEEP 3                         ;  3 51
    WG_FEED PF1, WG_COLUMN3         ;  5 56

    ; `set kernel_options collision(...)`: temp4 follows the clock until the collision is latched.
    ; The option's value is the register, plus $40 if the bit is 7 rather than 6.
    ifconst DPC_kernel_options
    bit DPC_kernel_options          ;  3 59
    if DPC_kernel_options & $40
    bmi wg_collided                 ;  2 61
    else
    bvs wg_collided                 ;  2 61
    endif
    stx temp4                       ;  3 64
    else
    SLEEP 8                         ;  8 64
    endif
wg_end_of_odd_line
    WG_FEED PF1, WG_COLUMN0         ;  5 69
    lda #WG_COLOUR0                 ;  2 71
    WG_JUMP wg_even_line            ;  3 74

    ifconst DPC_kernel_options
wg_collided                         ;  3 62
    WG_SAME_PAGE wg_odd_line
    lda DF0FRACDATA                 ;  4 66
    sta PF1                         ;  3 69
    lda #WG_COLOUR0                 ;  2 71
    WG_JUMP wg_even_line            ;  3 74
    endif

; A pair that moves player1 takes a second step of the script, to the code with the right strobe.
;;; section wg_moving_pair
wg_moving_pair
    ldx DF6DATA                     ;  4 65  the next sprite's NUSIZ
    lda #WG_COLUMN0                 ;  2 67
    sta.w PF1                       ;  4 71
    WG_FEED COLUP0, WG_COLOUR0      ;  5 76
    WG_FEED COLUP1, WG_COLOUR1      ;  5  5
    WG_FEED GRP1, WG_SHAPE1         ;  5 10
    WG_FEED ENAM1, WG_MISSILE1      ;  5 15
    jmp (wg_script)                 ;  5 20

;;; section wg_early_strobes
wg_strobe_23
    sta RESP1                       ;  3 23
    WG_LEFT_HALF                    ; 15 38
    nop                             ;  2 40
    WG_JUMP wg_right_half           ;  3 43

wg_strobe_28
    WG_FEED PF2, WG_COLUMN1         ;  5 25
    sta RESP1                       ;  3 28
    WG_FEED ENABL, WG_BALL          ;  5 33
    WG_FEED GRP0, WG_SHAPE0         ;  5 38
    nop                             ;  2 40
    WG_JUMP wg_right_half           ;  3 43

wg_strobe_33
    WG_FEED PF2, WG_COLUMN1         ;  5 25
    WG_FEED ENABL, WG_BALL          ;  5 30
    sta RESP1                       ;  3 33
    WG_FEED GRP0, WG_SHAPE0         ;  5 38
    nop                             ;  2 40
    WG_JUMP wg_right_half           ;  3 43

wg_strobe_38
    WG_LEFT_HALF                    ; 15 35
    sta RESP1                       ;  3 38
    nop                             ;  2 40
    WG_JUMP wg_right_half           ;  3 43

wg_strobe_43
    WG_LEFT_HALF                    ; 15 35
    SLEEP 5                         ;  5 40
    sta RESP1                       ;  3 43
wg_right_half
    WG_FEED PF2, WG_COLUMN2         ;  5 48
    WG_FEED PF1, WG_COLUMN3         ;  5 53
    nop                             ;  2 55
    stx NUSIZ1                      ;  3 58
    stx REFP1                       ;  3 61
    WG_JUMP wg_end_of_odd_line      ;  3 64

;;; section wg_late_strobes
wg_strobe_53
    WG_BEFORE_LATE_STROBE           ; 28 48
    nop                             ;  2 50
    sta RESP1                       ;  3 53
    WG_FEED PF1, WG_COLUMN3         ;  5 58
    SLEEP 3                         ;  3 61
    WG_JUMP wg_end_of_odd_line      ;  3 64

wg_strobe_58
    WG_BEFORE_LATE_STROBE           ; 28 48
    WG_FEED PF1, WG_COLUMN3         ;  5 53
    nop                             ;  2 55
    sta RESP1                       ;  3 58
    SLEEP 3                         ;  3 61
    WG_JUMP wg_end_of_odd_line      ;  3 64

wg_strobe_63
    WG_BEFORE_LATE_STROBE           ; 28 48
    WG_FEED PF1, WG_COLUMN3         ;  5 53
    SLEEP 7                         ;  7 60
    sta RESP1                       ;  3 63
    lda #WG_COLUMN0                 ;  2 65
    sta.w PF1                       ;  4 69
    lda #WG_COLOUR0                 ;  2 71
    WG_JUMP wg_even_line            ;  3 74

; The last two leave no time to jump before the even line, so they fetch its colours early and begin it.
wg_strobe_68
    WG_BEFORE_LATE_STROBE           ; 28 48
    WG_FEED PF1, WG_COLUMN3         ;  5 53
    ldx DF1DATA                     ;  4 57
    SLEEP 6                         ;  6 63
    lda #WG_COLUMN0                 ;  2 65
    sta RESP1                       ;  3 68
    sta PF1                         ;  3 71
    WG_FEED COLUP0, WG_COLOUR0      ;  5 76
    stx COLUP1                      ;  3  3
    WG_JUMP wg_even_line_coloured   ;  3  6

wg_strobe_73
    WG_BEFORE_LATE_STROBE           ; 28 48
    WG_FEED PF1, WG_COLUMN3         ;  5 53
    ldx DF1DATA                     ;  4 57
    ldy DF0DATA                     ;  4 61
    SLEEP 4                         ;  4 65
    WG_FEED PF1, WG_COLUMN0         ;  5 70
    sta RESP1                       ;  3 73
    sty COLUP0                      ;  3 76
    stx COLUP1                      ;  3  3
    WG_FEED GRP1, WG_SHAPE1         ;  5  8
    WG_FEED ENAM0, WG_MISSILE0      ;  5 13
    WG_FEED COLUBK, WG_BACKGROUND   ;  5 18
    nop                             ;  2 20
    WG_FEED COLUPF, WG_FOREGROUND   ;  5 25
    WG_LEFT_HALF                    ; 15 40
    WG_JUMP wg_even_line_centre     ;  3 43
