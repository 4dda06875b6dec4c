; A minikernel that shows up to six icons for `lives`.
; They stand 16 pixels apart from pixel 3; lives_compact makes that 8 apart, and lives_centered centres them.

    include "life_icons.h"

    ifconst lives_compact
wg_icons_wide = 0
    else
wg_icons_wide = 1
    endif

    mac wg_strobe_both
    wg_strobe_icons 0, {1}
    wg_strobe_icons 1, {1}+8+8*wg_icons_wide
    endm

;;; section minikernel whole
minikernel
    sta WSYNC
    ldx lives
    ldy #7
    wg_at 5
    wg_nudge_icons
    ifconst lives_centered
    wg_color_icons
    wg_strobe_both 55-16*wg_icons_wide
    else
    wg_strobe_both 1+2*wg_icons_wide
    wg_color_icons
    endif
    wg_count_icons 0, wg_icons_wide
    wg_count_icons 1, wg_icons_wide
    wg_until 70
    sta HMOVE

; A player with no icon is not written, for a write to GRP1 would end the delayed ball.
wg_life_line                            ;    3 at most
    lda (lifepointer),y                 ; 5  8
    cpx #2*wg_one_life                  ; 2 10
    bcc wg_even_icons_done              ; 2 12
    sta GRP1                            ; 3 15
wg_even_icons_done
    cpx #wg_one_life                    ; 2 17
    bcc wg_odd_icons_done               ; 2 19
    sta GRP0                            ; 3 22
wg_odd_icons_done
    dey
    sta WSYNC
    bpl wg_life_line                    ; 2  2
    wg_assert_one_page wg_life_line
    iny                                 ; 2  4
    sty GRP0                            ; 3  7
    sty GRP1                            ; 3 10
    rts                                 ; 6 16
