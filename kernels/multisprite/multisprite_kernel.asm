; The multisprite kernel: player0, two missiles, the ball, a mirrored playfield in ROM, and five
; virtual sprites that take turns as the TIA's second player.
;
; The picture is made of units, each two scanlines tall and counted down to 1 at the bottom.
; msk_frame.asm runs a frame, msk_sprites.asm decides which virtual sprites it shows, and
; msk_picture.asm draws it.

; The picture runs from wg_top_unit down to, but not including, wg_end_unit. A screenheight of
; over 80, other than 84, gives batari Basic's picture 80 units, starting at that one.
    ifnconst screenheight
wg_top_unit = 88
wg_end_unit = 0
    else
wg_top_unit = screenheight
        if screenheight > 80 && screenheight != 84
wg_end_unit = screenheight - 80
        else
wg_end_unit = 0
        endif
    endif
wg_units = wg_top_unit - wg_end_unit

; Working bytes
wg_successors    = PF1temp1     ; five: for each virtual sprite, the one that is drawn after it
wg_next_sprite   = temp4        ; the virtual sprite that player1 will show next
wg_player0_row   = P0Bottom     ; counts down through player0's picture, and beyond it
wg_sprite_bottom = P1Bottom     ; the unit of the current virtual sprite's bottom row
wg_sprite_shape  = temp1        ; two: the address of its picture
wg_handover      = temp3        ; player1 is handed over on the first unit below this one
wg_field_row     = SpriteIndex  ; the playfield's row
wg_row_mask      = temp5        ; a playfield row begins on each unit that has these bits clear
wg_nobody_y      = temp6        ; the y of wg_nobody

; The last sprite's successor: a sprite number whose y is a byte of the kernel's own.
wg_nobody = wg_nobody_y - player1y

; A handover begins on the unit below y + wg_handover_lead.
wg_handover_lead = 4

; Turns what is left of a division by 15, from -15 to -1, into a motion from 6 left to 8 right.
    mac wg_fine_motion
    eor #7
    asl
    asl
    asl
    asl
    endm

    include "msk_frame.asm"
    include "msk_sprites.asm"
    include "msk_picture.asm"
    include "score_display.asm"

;;; section multisprite_setup
; Called once, when RAM has been cleared.
multisprite_setup
    lda #15
    sta pfheight
    lda #<wg_blank_playfield
    sta PF1pointer
    sta PF2pointer
    lda #>wg_blank_playfield
    sta PF1pointer+1
    sta PF2pointer+1
    ldx #4
wg_number_sprite
    txa
    sta spritesort,x
    sta SpriteGfxIndex,x
    dex
    bne wg_number_sprite
    rts
