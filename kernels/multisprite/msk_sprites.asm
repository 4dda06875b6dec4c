; Decides which virtual sprites a frame shows, and in which order.
;
; spritesort is a lasting order of the five, lowest on screen first. Each frame copies it to a show
; list, SpriteGfxIndex, and makes one bubble-sort pass over it. Two neighbours that are too close to
; share a frame swap places in the order, and the first leaves the show list: so they take turns.

wg_last_shown  = temp1  ; the position of the show list's last entry
wg_highest_y   = temp1  ; the highest y at which a sprite can still be reached
wg_predecessor = temp2
wg_late_lines  = temp3  ; scanlines that the handovers will add to the picture

; From this x on, placing a sprite runs over into another scanline.
wg_late_x = 165

;;; section wg_choose_sprites
; Links the sprites to be drawn, from wg_next_sprite through wg_successors, and sets wg_late_lines.
wg_choose_sprites
    ldx #4
    stx wg_last_shown
wg_copy_order
    lda spritesort,x
    sta SpriteGfxIndex,x
    dex
    bpl wg_copy_order
    inx
    stx wg_late_lines

    ldx #3
wg_compare_pair
    ldy spritesort,x
    lda player1y,y
    ldy spritesort+1,x
    sec
    sbc player1y,y
    bcs wg_out_of_order
    adc player1height,y                 ; no carry if the gap is more than the upper one's height
    bcc wg_next_pair
    bcs wg_too_close
wg_out_of_order
    sbc #2
    bcc wg_too_close
    ldy spritesort,x
    cmp player1height,y
    bcs wg_swap_pair
wg_too_close
    dec wg_last_shown
    txa
    tay
wg_close_gap
    lda SpriteGfxIndex+1,y
    sta SpriteGfxIndex,y
    iny
    cpy #4
    bne wg_close_gap
wg_swap_pair
    lda spritesort,x
    ldy spritesort+1,x
    sta spritesort+1,x
    sty spritesort,x
wg_next_pair
    dex
    bpl wg_compare_pair

; Sprites above the screen are passed over, but the lowest always gets its chance.
    lda #wg_top_unit - 4
    ldx wg_last_shown
    beq wg_link_sprites
wg_pass_high_sprite
    ldy SpriteGfxIndex,x
    cmp player1y,y
    bcs wg_link_sprites
    dex
    bne wg_pass_high_sprite

; The list may still be out of order. It ends at the first sprite that the beam has passed by the
; time player1 is free, or that is reached with no unit to spare.
wg_link_sprites
    lda #wg_top_unit - 3
    sta wg_highest_y
    ldy #wg_next_sprite - wg_successors ; as if it were a sprite's successor
wg_link_sprite
    sty wg_predecessor
    lda SpriteGfxIndex,x
    sta wg_successors,y
    tay
    lda player1y,y
    if wg_end_unit > 0
    cmp #wg_end_unit
    bcc wg_end_links
    endif
    cmp wg_highest_y
    beq wg_last_link
    bcs wg_end_links
    sbc #3 - 1                          ; the carry is clear
    sta wg_highest_y
    bcs wg_count_late
wg_last_link
    ldx #0
wg_count_late
    lda player1x,y
    cmp #wg_late_x
    bcc wg_on_time
    inc wg_late_lines
wg_on_time
    dex
    bpl wg_link_sprite
    sty wg_predecessor
wg_end_links
    ldy wg_predecessor
    lda #wg_nobody
    sta wg_successors,y
    rts
