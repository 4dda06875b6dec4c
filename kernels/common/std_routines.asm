; For the program's own assembly. Compiled code has its own copy in each bank that needs one.

;;; section randomize
; Steps rand, and gives the new number in A.
randomize
    lsr rand
    ifconst rand16
    rol rand16
    endif
    lda #0
    bcc wg_no_feedback
    lda #$B4
wg_no_feedback
    eor rand
    sta rand
    ifconst rand16
    eor rand16
    endif
    RETURN
