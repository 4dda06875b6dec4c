; pfscroll for the multisprite kernel. playfieldpos counts the calls, and after a row's height of
; them the playfield moves by a whole row. With pfscroll_adjust_y, so does every object.
; Each direction has its own entry point, so that a program pays only for those that it uses.

; Moves the playfield a row with instruction {1}, inc or dec. X has the new playfieldpos.
    mac wg_move_row
    stx playfieldpos
    {1} PF1pointer
    {1} PF2pointer
    endm

;;; section pfscroll
; For assembly. Takes 0 in A for up, and 1 for down.
pfscroll
    lsr
    bcs wg_go_down
    jmp wg_scroll_up
wg_go_down
    jmp wg_scroll_down

;;; section wg_scroll_up
wg_scroll_up
    dec playfieldpos
    bpl wg_scrolled_up
    ldx pfheight
    wg_move_row dec
    ifconst pfscroll_adjust_y
    inx
    txa
    jmp wg_move_objects
    endif
wg_scrolled_up
    RETURN

;;; section wg_scroll_down
wg_scroll_down
    lda pfheight
    inc playfieldpos
    cmp playfieldpos
    bcs wg_scrolled_down
    ldx #0
    wg_move_row inc
    ifconst pfscroll_adjust_y
    eor #$FF                            ; minus the row's height
    jmp wg_move_objects
    endif
wg_scrolled_down
    RETURN

;;; section wg_move_objects
; Adds A to every object's y.
    ifconst pfscroll_adjust_y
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
    RETURN
    endif
