; The score's digits, 8 bytes each, chosen with `const font`. A file of this name beside the program replaces them.

.21stcentury = 1
alarmclock = 2
handwritten = 3
interrupted = 4
retroputer = 5
whimsey = 6
tiny = 7
hex = 8
custom = 9 ; for a file that replaces this one; here it gives the default digits

wg_font set 0
    ifconst font
        if font <= hex
wg_font set font
        endif
    endif

; A score that is not decimal has digits beyond the table. The kernels show them all as the shape at
; this offset: a solid block, much as batari Basic shows empty ROM. The compiler defines wg_score_is_decimal
; where that cannot happen.
    ifnconst wg_score_is_decimal
wg_last_digit = 8 * (11 + 4 * (wg_font == hex))
    endif

;;; section scoretable whole
scoretable
    ifnconst wg_digits_unused           ; which the compiler defines
        if wg_font == 0
    include "score_graphics.asm.default"
            ifnconst wg_score_is_decimal
    ds 8, $00 ; 10 is blank
            endif
        endif
        if wg_font == 1
    include "score_graphics.asm.21stcentury"
        endif
        if wg_font == 2
    include "score_graphics.asm.alarmclock"
        endif
        if wg_font == 3
    include "score_graphics.asm.handwritten"
        endif
        if wg_font == 4
    include "score_graphics.asm.interrupted"
        endif
        if wg_font == 5
    include "score_graphics.asm.retroputer"
        endif
        if wg_font == 6
    include "score_graphics.asm.whimsey"
        endif
        if wg_font == 7
    include "score_graphics.asm.tiny"
        endif
        if wg_font == 8
    include "score_graphics.asm.hex"
        endif
        if wg_font != hex
            ifnconst wg_score_is_decimal
    ds 8, $FF
            endif
        endif
    endif
