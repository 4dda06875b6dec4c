; pfscroll for the multisprite kernel. playfieldpos counts the calls, and after a row's height of
; them the playfield moves by a whole row. With pfscroll_adjust_y, so does every object.

;;; section pfscroll
; Takes 0 in A for up, and 1 for down.
pfscroll
    lsr
    lda pfheight
    bcs wg_scroll_down
    dec playfieldpos
    bpl wg_scrolled
    dec PF1pointer
    dec PF2pointer
    sta playfieldpos
    ifconst pfscroll_adjust_y
    adc #1
    jmp wg_move_objects
    endif
wg_scrolled   RETURN

wg_scroll_down
    inc playfieldpos
    cmp playfieldpos
    bcs wg_scrolled
    inc PF1pointer
    inc PF2pointer
    ldx #0
    stx playfieldpos
    ifconst pfscroll_adjust_y
    eor #$FF                            ; minus the row's height
wg_move_objects
    tay
    ldx #player5y - objecty
wg_move_object
    tya
    clc
    adc objecty,x
    sta objecty,x
    dex
    bpl wg_move_object
    endif
    RETURN
