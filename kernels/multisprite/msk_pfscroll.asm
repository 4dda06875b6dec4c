; pfscroll for the multisprite kernel. playfieldpos counts the calls, and after a row's height of
; them the playfield moves by a whole row. With pfscroll_adjust_y, so does every object.

;;; section pfscroll
; Takes 0 in A for up, and 1 for down.
pfscroll subroutine
    lsr
    lda pfheight
    bcs .down
    dec playfieldpos
    bpl .done
    dec PF1pointer
    dec PF2pointer
    sta playfieldpos
    ifconst pfscroll_adjust_y
    adc #1
    jmp .move_objects
    endif
.done   RETURN

.down
    inc playfieldpos
    cmp playfieldpos
    bcs .done
    inc PF1pointer
    inc PF2pointer
    ldx #0
    stx playfieldpos
    ifconst pfscroll_adjust_y
    eor #$FF                            ; minus the row's height
.move_objects
    tay
    ldx #player5y - objecty
.object
    tya
    clc
    adc objecty,x
    sta objecty,x
    dex
    bpl .object
    endif
    RETURN
