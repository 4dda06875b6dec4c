; The DPC+ kernel's frame: sync, the ARM helper's turn, the objects' places and the fetchers.
; dpc_picture.asm draws the play area and dpc_score.asm what is under it.
;
; Scanlines, from the end of VSYNC: 0-35 blank, 36-212 the picture, 216-223 the score, 225-258 the
; program's. A timed instruction's comment gives its cycles, then the cycle of the line on which it ends.
;
; Only temp1-temp4 and temp7 are used, since programs keep things in temp5 and temp6 across drawscreen.

    ifconst wg_pal_frame
WG_VBLANK_TICKS   = 79              ; 32 scanlines more above the picture, and 18 below
WG_OVERSCAN_TICKS = 61
    else
WG_VBLANK_TICKS   = 41
WG_OVERSCAN_TICKS = 39
    endif
WG_PICTURE_TICKS  = 211

; Requests to the helper, and values for CALLFUNCTION.
WG_FRAME      = 0
WG_POWER_ON   = 16
WG_COPY_ROM   = 1
WG_RUN_HELPER = 255

WG_FAST_FETCH_OFF = 255

    ifconst dpcspritemax
WG_SPRITE_COUNT = dpcspritemax
    else
    ifconst readpaddle
WG_SPRITE_COUNT = 8
    else
WG_SPRITE_COUNT = 9
    endif
    endif

; WG_POINT fetcher, address. Loses A.
    mac WG_POINT
    lda #<({2})
    sta DF0LOW + {1}
    lda #(>({2})) & $0F
    sta DF0HI + {1}
    endm

; WG_IDLE cycles, 8 or more, in few bytes. Loses Y, and belongs in a `whole` section.
    mac WG_IDLE
    ldy #({1} - 3) / 5
.idle
    dey
    bne .idle
    WG_SAME_PAGE * - 3
    SLEEP 2 + ({1} - 3) % 5
    endm

; WG_SAME_PAGE label: a branch that ends here must take three cycles to reach the label.
    mac WG_SAME_PAGE
    if (>*) != (>({1}))
    echo "The DPC+ kernel has a timed branch across a page at", *
    err
    endif
    endm

; WG_WINDOW fetcher, height. A is the low byte of the last address before the window.
    mac WG_WINDOW
    sta DF0TOP + {1}
    sec
    adc {2}
    sta DF0BOT + {1}
    endm

; Where only statements work the chip, fetcher 4 stays on the page of the requests and the sprites' pointers
; between pictures, so that they need aim only its low byte. Loses A.
    mac WG_KEEP_REQUEST_PAGE
    ifconst wg_statements_own_chip
    lda #>C_function
    sta DF4HI
    endif
    endm

; Without the waveforms, pictures lie where the graphics bank would have held this request.
    mac wg_request_power_on
    WG_POINT 0, C_function
    lda #WG_POWER_ON
    sta DF0WRITE
    endm

    mac KERNEL_SETUP
    lda #WG_FAST_FETCH_OFF
    sta FASTFETCH
    ; At power-on the waiting request clears display RAM. After `reboot` it is the program's last
    ; request that is served again, so the playfield, colours and pictures last, as in batari Basic.
    sta CALLFUNCTION
    lda INTIM
    sta RWRITE0
    lda #8
    sta playfieldpos
    tax
    lda #224
.hide_sprite
    sta player1y,x
    dex
    bpl .hide_sprite
    WG_POINT 7, USERSTACK
    WG_KEEP_REQUEST_PAGE
    ifconst wg_keeps_increments
    WG_POINT 0, wg_increments
    endif
    ldx #5
    lda #0
    sta DF6FRACINC
.stop_fetcher
    sta DF0FRACINC,x
    ifconst wg_keeps_increments
    sta DF0WRITE
    endif
    dex
    bpl .stop_fetcher
    endm

;;; section drawscreen whole
drawscreen
    lda #1
    sta CXCLR
    sta COLUBK                      ; black, for the end of the line above the picture
    asl
wg_wait_for_overscan
    bit INTIM
    bmi wg_wait_for_overscan
    sta WSYNC
    sta VSYNC                       ;  3  3

    ; The request is WG_FRAME and the RAM from missile0x to player0pointerhi, sent last byte first.
    ; Some of it goes during the three lines of sync, which leaves more time for a vblank block.
    WG_POINT 0, playerpointers      ; 12 15
    ldx #player0pointerhi - temp7   ;  2 17
wg_send_in_sync
    lda temp7,x                     ; 4
    sta DF0PUSH                     ; 4
    dex                             ; 2
    cpx #player0pointerhi - temp7 - 13 ; 2
    bne wg_send_in_sync             ;  3 13 turns end on cycle 59 of the third line
    WG_SAME_PAGE wg_send_in_sync
    lda #0                          ;  2 61
    sta WSYNC
    sta VSYNC                       ;  3  3
    lda #128 + WG_VBLANK_TICKS      ;  2  5
    sta TIM64T                      ;  4  9
    lda player0x
    sta player0xcoll
wg_send_ram
    lda temp7,x
    sta DF0PUSH
    lda temp7 - 1,x
    sta DF0PUSH
    dex
    dex
    bne wg_send_ram
    stx DF0PUSH                     ; WG_FRAME
    lda #WG_RUN_HELPER
    sta CALLFUNCTION

    ; Back come the list of shown sprites and the wrapped x of players 1-8.
    WG_POINT 0, CcodeData
wg_receive_ram
    lda DF0DATA
    sta SpriteGfxIndex,x
    inx
    cpx #player9x - SpriteGfxIndex
    bne wg_receive_ram
    WG_POINT 0, wg_placements
    ldx SpriteGfxIndex
    lda DF0DATA
    sta player1x,x

    ; A placement has the fine motion in its high nibble and counts the strobe from 1 in its low one.
    ldx #RESBL - RESP0
    clc
    sta WSYNC
    SLEEP 5                         ;  5  5
wg_place_object
    lda DF0DATA                     ;  4  9
    sta HMP0,x                      ;  4 13
    and #$0F                        ;  2 15
wg_wait_for_beam
    sbc #1                          ;  2 17  the clear carry takes off one more at first
    bcs wg_wait_for_beam            ;  2 19  and 5 for each further turn
    sta RESP0,x                     ;  4 23 to 73
    sta WSYNC
    dex                             ;  2  2
    bpl wg_place_object             ;  3  5
    WG_SAME_PAGE wg_place_object
    sta WSYNC
    sta HMOVE                       ;  3  3
    SLEEP 18                        ; 18 21  the motion registers must rest for 24 cycles

    ; The picture strobes HMOVE late in every other line, where $80 means no motion.
    ; A vblank block may change these, to slant an object or to make a star field.
    ldx #HMBL - HMP0
    lda #$80
wg_hold_still
    sta HMP0,x
    dex
    bpl wg_hold_still

    ifconst vblank_bB_code
    jsr vblank_bB_code
    endif
    jmp wg_aim_fetchers

;;; section wg_aim_fetchers
wg_aim_fetchers
    ; Only a write to DFxFRACINC clears a fetcher's fraction under every driver, and the chip cannot be
    ; asked for the value, so the compiler has the program keep a copy.
    ifconst wg_keeps_increments
    WG_POINT 0, wg_increments
    ldx #0
wg_renew_increment
    lda DF0DATA
    sta DF0FRACINC,x
    inx
    cpx #5
    bne wg_renew_increment
    lda DF0DATA
    sta DF6FRACINC
    endif

    ldx #6
wg_aim_fetcher
    lda wg_line_tables_low,x
    sta DF0LOW,x
    lda wg_line_tables_high,x
    sta DF0HI,x
    lda #<PF1L                      ; the columns and their colours are on consecutive pages
    sta DF0FRACLOW,x
    txa
    clc
    adc #(>PF1L) & $0F
    sta DF0FRACHI,x
    dex
    bpl wg_aim_fetcher
    lda #<BKCOLS
    sta DF6FRACLOW
    lda #(>BKCOLS) & $0F
    sta DF6FRACHI

    ldx SpriteGfxIndex
    lda _NUSIZ1,x
    sta NUSIZ1
    sta REFP1

    ; Fetcher 2 reaches player0's table on line player0y: from before it, or from inside it if the
    ; sprite wraps round from y = 255. Its window hides everything else.
    lda player0y
    clc
    adc player0height
    lda #(>P0GFX) & $0F
    adc #0
    tax
    lda #<P0GFX
    sec
    sbc player0y
    sta DF2LOW
    bcs wg_player0_aimed
    dex
wg_player0_aimed
    stx DF2HI

    ; A flag is up for `height` lines. Those for missile1 and the ball rise a line early, since the
    ; one is read on odd lines and the other is delayed.
    lda #<(P0GFX - 1)
    WG_WINDOW 2, player0height
    lda missile0y
    clc
    adc #<P0COLOR
    WG_WINDOW 0, missile0height
    lda missile1y
    clc
    adc #<(P1COLOR - 1)
    WG_WINDOW 1, missile1height
    lda bally
    clc
    adc #<(P1GFX - 1)
    WG_WINDOW 3, ballheight
    jmp wg_open_picture

wg_line_tables_low
    .byte <P0COLOR, <P1COLOR, <P0GFX, <P1GFX, <wg_script_low, <wg_script_high, <wg_script_arguments
wg_line_tables_high
    .byte >P0COLOR, >P1COLOR, >P0GFX, >P1GFX, >wg_script_low, >wg_script_high, >wg_script_arguments

; Copies Y rows into the playfield from the ROM pointer in X (high) and A. The columns come right to left.
;;; section pfsetup
pfsetup
    sty temp1
    sta temp2
    stx temp3
    ldx #(>PF2R) & $0F
wg_copy_column
    lda #<PF2R
    sta DF0LOW
    stx DF0HI
    lda temp2
    sta PARAMETER
    clc
    adc temp1
    sta temp2
    lda temp3
    sta PARAMETER
    adc #0
    sta temp3
    lda #0                          ; to where fetcher 0 points
    sta PARAMETER
    sty PARAMETER
    lda #WG_COPY_ROM
    sta CALLFUNCTION
    dex
    cpx #(>PF1L) & $0F
    bcs wg_copy_column
    RETURN
