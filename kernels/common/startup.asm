; From power-on to `game`, for every kernel.

;;; section start keep
start
    ; Stella gives up on the first VSYNC after 50 scanlines, and miscounts a frame if it is then in the middle of one.
    ; From X = 0, as in its debugger, this wait puts even the quickest program past that moment.
wg_let_tv_settle
    dex
    bne wg_let_tv_settle
    ifconst superchip
    ; Only at power-on: games keep high scores here across `reboot`.
    lda #0
    ldx #127
wg_clear_superchip
    sta $F000,x
    dex
    bpl wg_clear_superchip
    endif
    ifconst wg_waveforms_unused
    wg_request_power_on
    endif

wg_restart
    sei
    cld

    ; A 7800's start-up code leaves $A92C at $D0. The answer waits in the carry while RAM is cleared, and becomes
    ; temp1. The compiler defines wg_console_unused for a program that cannot be asking.
    ifnconst wg_console_unused
    lda $D1
    eor #$A9
    bne wg_console_known
    lda $D0
    eor #$2C
wg_console_known
    cmp #1
    endif

    ; Pushing at every address clears the TIA and RAM, and leaves the stack empty.
    lda #0
    tax
clearmem                                ; programs jump here to clear only what lies above X
    inx
    txs
    pha
    bne clearmem
    ifnconst wg_console_unused
    sbc #0                              ; 255 on a 7800, and otherwise 0
    sta temp1
    endif

    lda #1
    sta CTRLPF
    if rand < $100
    ora INTIM                           ; the timer is random at power-on, and rand must not be 0
    sta rand
    endif
    KERNEL_SETUP
    ifconst bankswitch
    jmp wg_enter_game
    else
    jmp game
    endif
