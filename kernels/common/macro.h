; The macros that Atari 2600 sources expect, each with its customary bytes and timing. Including this twice is harmless.
;
; NO_ILLEGAL_OPCODES keeps them to documented instructions.
; BATARI_HEADERS gives the older set that batari Basic programs have, which leaves the other names free for their own.

    ifnconst VERSION_MACRO

; SLEEP cycles
; Does nothing for 2 or more cycles. Keeps the registers; keeps the flags too, unless NO_ILLEGAL_OPCODES is defined.
    mac SLEEP
.wanted set {1}
    if .wanted < 2
    echo "SLEEP cannot take", [.wanted]d, "cycles: the least is 2"
    err
    else
.is_odd set .wanted & 1
    repeat .is_odd
    ifconst NO_ILLEGAL_OPCODES
    bit VSYNC                   ; 3
    else
    nop VSYNC                   ; 3
    endif
    repend
    repeat .wanted / 2 - .is_odd
    nop                         ; 2
    repend
    endif
    endm

; SET_POINTER pointer, address
; Stores an address in two bytes of RAM, low byte first. Leaves the high byte in A.
    mac SET_POINTER
.low_byte set {1}
.target set {2}
    lda #<.target               ; 2   2
    sta .low_byte               ; 3   5
    lda #>.target               ; 2   7
    sta .low_byte + 1           ; 3  10
    endm

; CLEAN_START
; Zeroes RAM, the TIA, A, X and Y, and leaves the stack pointer at $FF and decimal mode off.
    mac CLEAN_START
    sei
    cld
.may_use_lxa set 1
    ifconst NO_ILLEGAL_OPCODES
.may_use_lxa set 0
    endif
    ifconst BATARI_HEADERS
.may_use_lxa set 0
    endif
    if .may_use_lxa
    lxa #0
    else
    ldx #0
    txa
    endif
    tay
.next_byte
    dex
    txs
    pha                         ; the stack's page mirrors the zero page
    bne .next_byte
    endm

    ifconst BATARI_HEADERS
VERSION_MACRO = 105

; VERTICAL_SYNC
; Finishes this scanline, then sends three of sync. Ends 3 cycles into the next, with A = 1.
    mac VERTICAL_SYNC
    lda #%10
    sta WSYNC
    sta VSYNC
    repeat 2
    sta WSYNC
    repend
    lsr
    sta WSYNC
    sta VSYNC
    endm

    else
VERSION_MACRO = 111

; VERTICAL_SYNC
; Finishes this scanline, then sends three of sync. Ends 7 cycles into the next, with A = 0.
    mac VERTICAL_SYNC
    lda #%1110                  ; bit 1 is set for three shifts
.next_line
    sta WSYNC
    sta VSYNC                   ; 3   3
    lsr                         ; 2   5
    bne .next_line              ; 2   7
    endm

; TIMER_SETUP scanlines
; Finishes this scanline and starts the timer, so that TIMER_WAIT ends that many scanlines after this one began.
    mac TIMER_SETUP
.scanlines set {1}
.span set 76 * .scanlines - 13
.is_tight set .span % 64 < 12   ; the last tick would fall too near a scanline's end
    lda #.span / 64 - .is_tight
    sta WSYNC
    sta TIM64T
    endm

; TIMER_WAIT
; Waits for the timer, then for the next scanline.
    mac TIMER_WAIT
.poll
    lda INTIM
    bne .poll
    sta WSYNC
    endm

; BOUNDARY n
; Adds zeros until the low byte of the address is a multiple of n.
    mac BOUNDARY
.step set {1}
.offset set <.
.to_multiple set .step - .offset % .step
.to_multiple set .to_multiple % .step
.to_page set 256 - .offset
    if .to_multiple < .to_page
    ds .to_multiple, 0
    else
    ds .to_page, 0
    endif
    endm

; ALIGN_PAGE "name"
; Moves to the next page, and reports the gap.
    mac ALIGN_PAGE
.gap set <-.
    align 256
    echo [.gap]d, "bytes of padding come before", {1}
    endm

; BYTE_COUNT start, "name"
; Reports the bytes from a label to here.
    mac BYTE_COUNT
.first set {1}
    echo {2}, "takes", [. - .first]d, "bytes"
    endm

; CHECK_PAGE start, "name"
; An error unless the bytes from a label to here are all in one page.
    mac CHECK_PAGE
.first set {1}
.last set . - 1
    if .first / 256 != .last / 256
    echo {2}, "does not fit in one page"
    err
    endif
    endm

    endif
    endif
