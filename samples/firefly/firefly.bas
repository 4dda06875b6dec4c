 ; FIREFLY, a 4K game for the standard kernel.
 ;
 ; Gather fifteen sparks to bring the dawn. Your lamp (the right bar) burns
 ; down, and each spark refills it. If it goes out, or the bat gets you, you
 ; lose one of three lives (the left dots). Fire starts; the joystick flies.

 ; The kernel colours player1 by row, so that is the firefly, and the bat is
 ; player0. `background` turns pfcolors into the bands of the sky.
 set kernel_options player1colors no_blank_lines pfcolors background
 set smartbranching on
 const pfscore = 1

 const sparks_to_win = 15
 const sparks_to_anger = 8
 const frames_per_notch = 45
 const three_lives = %00010101
 const full_lamp = %11111111
 const double_width = $05

 ; Where the firefly may go. A sprite's y is its foot.
 const west = 16
 const east = 128
 const middle = 71
 const ceiling = 13
 const ground = 86
 const off_screen = 200

 const on_title = 0
 const waking = 1
 const flying = 2
 const fainting = 3
 const has_won = 4
 const has_lost = 5

 dim scene = a
 dim clock = b
 dim sparks = c
 dim lamp_timer = d
 dim fire_is_held = e
 dim note = f
 dim note_timer = g
 dim flap_volume = h
 dim bat_x = player0x.i
 dim bat_speed = j.k
 dim zenith = l
 dim life_dots = pfscore1
 dim lamp = pfscore2

 ; ---------------------------------------------------------------- The cast

 ; 0-2 beat the wings, 3-6 uncurl, and 7-8 flare.
 sheet firefly "hero.png" rows 1 cols 9

 animation fly of firefly speed 3 loop bounce
 0-2
end

 ; Played in reverse, this is the faint: the firefly curls up, dims and sinks.
 animation wake of firefly speed 5
 3 move 0,-1 speed 12
 4 move 0,-2
 4 move 0,-2
 5 move 0,-3
 5 move 0,-3
 6 move 0,-3
end

 animation flare of firefly speed 3 times 4 bounce then fly
 0
 7-8
end

 sheet wings
 X......X
 X......X
 XX....XX
 XXX..XXX
 XXXXXXXX
 .XXXXXX.
 ..XXXX..
 ...XX...
 ...XX...
 ........
 ........

 ........
 ........
 ........
 ..X..X..
 .XXXXXX.
 XXXXXXXX
 XXXXXXXX
 X.XXXX.X
 X..XX..X
 ........
 ........

 ........
 ........
 ..X..X..
 ..XXXX..
 ..XXXX..
 .XXXXXX.
 XXXXXXXX
 XX.XX.XX
 XX....XX
 X......X
 X......X
end

 animation flap of wings speed 6 loop bounce
 0
 1
 2 mark downstroke
end

 actor hero on player1
 actor bat on player0
 when bat downstroke gosub beat_wings

 ; ---------------------------------------------------------------- The title

 scene = on_title : rand = 47
 scorecolor = $1E : pfscorecolor = $1C
 playfield:
 ................................
 ..XXX.X.XXX..XXX.XXX.X...X...X..
 ..X...X.X..X.X...X...X....X.X...
 ..XX..X.XXX..XX..XX..X.....X....
 ..X...X.X..X.X...X...X.....X....
 ..X...X.X..X.XXX.X...XXX...X....
 ................................
 ................................
 ................................
 ................................
 ................................
end
 gosub paint_dusk
 gosub clear_stage
 life_dots = 0 : lamp = 0
 note = title_tune

 ; The title and both endings. Fire must be let go before it counts.
wait_for_fire
 fire_is_held = 1
waiting
 gosub show_frame
 ; How long the player waits decides where the sparks will be.
 temp1 = rand
 if !joy0fire && !switchreset then fire_is_held = 0 : goto waiting
 if fire_is_held then goto waiting

 ; ---------------------------------------------------------------- The game

new_game
 pfclear
 gosub paint_dusk
 score = 0 : sparks = 0 : life_dots = three_lives
 bat_speed = 0.625
 gosub place_spark

new_life
 scene = waking
 lamp = full_lamp : lamp_timer = frames_per_notch
 player1x = middle : player1y = ground
 bat_x = 8.0 : player0y = 20 : bat.flipx = 0
 play hero wake restart : play bat flap
 note = wake_tune
 gosub finish_animation
 scene = flying
 play hero fly

main
 if switchreset then goto new_game
 gosub steer
 gosub hunt
 gosub show_frame
 if collision(player1,ball) then gosub gather
 if sparks = sparks_to_win then goto win
 if collision(player0,player1) then goto faint
 lamp_timer = lamp_timer - 1
 if lamp_timer = 0 then lamp = lamp / 2 : lamp_timer = frames_per_notch
 if lamp then goto main

faint
 scene = fainting
 ; Sinking must not take the firefly under the meadow.
 if player1y > ground - 14 then player1y = ground - 14
 play hero wake restart reverse
 note = faint_tune
 gosub finish_animation
 life_dots = life_dots / 4
 if life_dots then goto new_life

 scene = has_lost
 playfield:
 ................................
 ..XXX.X.X.XXX...XXX.X..X.XXX....
 ...X..X.X.X.....X...XX.X.X..X...
 ...X..XXX.XX....XX..X.XX.X..X...
 ...X..X.X.X.....X...X..X.X..X...
 ...X..X.X.XXX...XXX.X..X.XXX....
 ................................
 ................................
 ................................
 ................................
 ................................
end
 gosub paint_night
 gosub clear_stage
 play hero wake restart reverse
 lamp = 0
 note = lose_tune
 goto wait_for_fire

win
 scene = has_won
 playfield:
 ................................
 ..X.X.XXX.X.X...X...X.X.X..X.X..
 ..X.X.X.X.X.X...X...X.X.XX.X.X..
 ..XXX.X.X.X.X...X.X.X.X.X.XX.X..
 ...X..X.X.X.X...XX.XX.X.X..X....
 ...X..XXX.XXX...X...X.X.X..X.X..
 ................................
 ................................
 ................................
 ................................
 ................................
end
 gosub paint_dawn
 gosub clear_stage
 play hero flare restart loop
 note = win_tune
 goto wait_for_fire

 ; ---------------------------------------------------------------- The rules

steer
 if joy0left && player1x > west then player1x = player1x - 1
 if joy0right && player1x < east then player1x = player1x + 1
 if joy0up && player1y > ceiling then player1y = player1y - 1
 if joy0down && player1y < ground then player1y = player1y + 1
 return

 ; The bat sweeps from side to side, and drifts to the firefly's height: on
 ; every eighth frame at first, and on every fourth once it is angry.
hunt
 if player0x < 8 then bat.flipx = 0
 if player0x > 136 then bat.flipx = 1
 if bat.flipx then bat_x = bat_x - bat_speed else bat_x = bat_x + bat_speed
 if sparks < sparks_to_anger then temp1 = clock & 7 else temp1 = clock & 3
 if temp1 then return
 if player0y < player1y then player0y = player0y + 1
 if player0y > player1y then player0y = player0y - 1
 return

gather
 sparks = sparks + 1 : score = score + 100
 lamp = full_lamp : lamp_timer = frames_per_notch
 bat_speed = bat_speed + 0.0625
 play hero flare restart
 note = spark_tune : note_timer = 0

 ; In the half of the sky that the firefly is not in.
place_spark
 ballx = (rand & 31) + 24
 if player1x < middle then ballx = ballx + 78
 bally = (rand & 63) + 14
 return

 ; ---------------------------------------------------------------- The picture

clear_stage
 player0y = off_screen : bally = off_screen
 player1x = middle : player1y = 68
 stop bat : play hero fly
 return

finish_animation
 gosub show_frame
 if hero.playing then goto finish_animation
 return

show_frame
 clock = clock + 1
 animate
 gosub play_sounds
 ; The kernel changes these registers, so they are set for every frame.
 COLUBK = zenith : COLUPF = $1E : COLUP0 = $00
 NUSIZ0 = double_width : NUSIZ1 = double_width
 ; The spark twinkles between two sizes.
 if clock{3} then CTRLPF = $21 : ballheight = 3 else CTRLPF = $11 : ballheight = 2
 drawscreen
 return

paint_dusk
 zenith = $70
 pfcolors:
 $70
 $70
 $60
 $60
 $50
 $52
 $42
 $32
 $24
 $C0
 $C0
 $C0
end
 return

paint_night
 zenith = $00
 pfcolors:
 $00
 $00
 $00
 $00
 $70
 $70
 $70
 $70
 $72
 $C0
 $C0
 $C0
end
 return

paint_dawn
 zenith = $90
 pfcolors:
 $90
 $92
 $92
 $94
 $84
 $74
 $64
 $54
 $44
 $C2
 $C2
 $C2
end
 return

 ; ---------------------------------------------------------------- The sound

beat_wings
 flap_volume = 5
 return

 ; Channel 1 is the bat. Channel 0 plays `tunes` from `note` on, and each
 ; note fades as its time runs out.
play_sounds
 AUDC1 = 8 : AUDF1 = 22 : AUDV1 = flap_volume
 if flap_volume then flap_volume = flap_volume - 1
 if note_timer then goto fade_note
 if tunes[note] = 0 then return
 AUDC0 = 4 : AUDF0 = tunes[note] : note = note + 1
 note_timer = tunes[note] : note = note + 1
fade_note
 note_timer = note_timer - 1
 if note_timer > 8 then AUDV0 = 8 else AUDV0 = note_timer
 return

 ; Pairs of a pitch and its frames, then 0. The pitches make a pentatonic
 ; scale: 29 is C, 26 D, 23 E, 19 G, 17 A, 14 C, 11 E and 9 G.
 const title_tune = 0
 const wake_tune = 17
 const spark_tune = 24
 const faint_tune = 31
 const lose_tune = 40
 const win_tune = 49
 data tunes
 23,12, 19,12, 17,24, 19,12, 14,12, 17,24, 23,12, 19,36, 0
 29,10, 23,10, 19,14, 0
 14,5, 11,5, 9,10, 0
 14,6, 17,6, 23,6, 29,14, 0
 19,20, 23,20, 26,20, 29,48, 0
 29,8, 23,8, 19,8, 14,16, 17,8, 14,8, 11,16, 9,40, 0
end
