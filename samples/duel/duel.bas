; Duel: a ronin meets three haunted suits of armour on a moonlit bridge.
;
;   left, right   walk           down   guard against the high lunge
;   fire          thrust         up     leap over the low sweep
;
; The armour turns every blade aside, except just after an attack of its own.
; Break all three to win. The bars beside the score are your health and its.

 set kernel multisprite
 set romsize 8k
 const pfscore = 1

; ---- Variables ----

 dim scene = a
 dim clock = b          ; counts frames, and restarts at a knock-out
 dim bout = c           ; 0 to 2
 dim gap = d            ; from the ronin to the armour
 dim patience = e       ; frames in reach until the armour attacks
 dim effect = f         ; place in the effects table
 dim note = g           ; place in the tunes table
 dim flags = h
 dim ronin_health = pfscore1
 dim armour_health = pfscore2

 def fire_held = flags{0}
 def fire_pressed = flags{1}
 ; A blade is spent once it has touched, until its next swing.
 def ronin_spent = flags{2}
 def armour_spent = flags{3}

 const on_title = 0
 const in_fight = 1
 const in_knockout = 2
 const has_won = 3
 const has_lost = 4

 const bouts = 3
 const full_health = %11111111 ; a wound divides it by 4, so four are fatal
 const ronin_ground = 48
 const armour_ground = 44
 const left_end = 26
 const right_end = 134
 const slow_motion = 20 ; ticks for each step of a knock-out
 const closest = 19
 const reach = 27
 const double_wide = $35 ; and a missile of 8 pixels, which is the blade
 const quad_wide = $07

; ---- The cast ----
; Virtual sprites flicker only when they share scanlines. So the ronin is
; player0, and every other sprite has a band of the screen to itself.

 actor ronin on player0 using i j k r
 actor armour on player1, player2, player3 using l m n s
 actor sky on player4, player5 using o p q

 when ronin sfx gosub ronin_swings
 when armour swish gosub armour_swings
 when armour creak gosub armour_creaks
 when armour clank gosub armour_clanks

; The states file gives the ronin these marks: ready (takes orders),
; hit (the blade is out), sfx (it whistles) and slide (knocked back).
 sheet ronin_art "ronin.png" rows 1 cols 12
 animations "ronin.json" of ronin_art

; Nine breastplates, then their nine helmets, then their nine pairs of legs.
; It is drawn facing right, so +x is forwards once it is flipped.
 sheet armour_art "armour.png" rows 3 cols 9

 animation march of armour_art speed 5 loop
 part 0,12 plus 9
 part 0,-12 plus 18
 0 move 2,0 mark clank
 0 move 1,0
 1 move 2,0
 1 move 1,0
end

 animation loom of armour_art speed 12 loop
 part 0,12 plus 9
 part 0,-12 plus 18
 0-1
end

 animation lunge of armour_art speed 3 then loom
 part 0,12 plus 9
 part 0,-12 plus 18
 2 speed 24 mark creak
 3 move 4,0 mark swish,high
 3 move 3,0 mark high
 3 move 2,0 mark high
 6 speed 12 mark open
end

 animation sweep of armour_art speed 3 then loom
 part 0,12 plus 9
 part 0,-12 plus 18
 4 speed 24 mark creak
 5 move 4,0 mark swish,low
 5 move 3,0 mark low
 5 move 2,0 mark low
 6 speed 40 mark open
end

 animation stagger of armour_art speed 4 then loom
 part -2,13 plus 9
 part 0,-12 plus 18
 7 move -1,0
 6 speed 36 mark open
end

 animation reel of armour_art speed 4 then march
 part -3,14 plus 9
 part 2,-12 plus 18
 7 move -6,0
 7 move -5,0
 7 move -3,0
 7 move -2,0
end

 animation shatter of armour_art speed 5 then collapse
 part -7,15 plus 9
 part 6,-14 plus 18
 7 move -3,3
 7 move -3,2
 7 move -2,1
 7 move -1,-2
end

 animation collapse of armour_art speed 2
 8 move 0,-4
 8 move 0,-6
 8 move 0,-6 mark clank
end

; The moon, the sun and a skull, then their reflections in the river.
 sheet sky_art "sky.png" rows 2 cols 6

 animation moonlight of sky_art speed 16 loop
 part 0,-70 plus 6
 0-1
end

 animation sunrise of sky_art speed 16 loop
 part 0,-70 plus 6
 2-3
end

 animation grin of sky_art speed 16 loop
 part 0,-70 plus 6
 4-5
end

; Any actor can play any animation: the two fighters spell the title.
 sheet logo "logo.png" rows 1 cols 2

 animation title_left of logo
 0
end

 animation title_right of logo
 1
end

; ---- Each frame ----

 rand = 75 ; a fixed seed, so that a recorded game replays on any console
 pfheight = 1
 scorecolor = $1C : pfscorecolor = $46
 gosub show_title

main
 fire_pressed = 0
 if joy0fire && !fire_held then fire_pressed = 1
 fire_held = joy0fire
 clock = clock + 1
 rerand ; so that the attacks depend on your timing
 if switchreset then gosub new_game : goto draw
 on scene gosub title fight knockout ending ending

draw
 COLUBK = sky_colours[scene] : COLUPF = $42
 COLUP0 = $0E : NUSIZ0 = double_wide
 if scene = on_title then COLUP0 = _COLUP1 : NUSIZ0 = quad_wide
 drawscreen
 goto main

 data sky_colours
 $80, $80, $60, $96, $00
end

; ---- Scenes ----

show_title
 scene = on_title : note = title_tune
 gosub set_gate
 gosub raise_moon
 missile0y = 0 : missile1y = 0 : ronin_health = 0 : armour_health = 0
 player0x = 49 : player0y = 52 : play ronin title_left
 player1x = 89 : player1y = 50 : play armour title_right
 _NUSIZ1 = quad_wide : armour.flipx = 0
 goto glint

title
 if fire_pressed then goto new_game
glint
 _COLUP1 = glints[clock / 8 & 7]
 animate
 return

 data glints
 $18, $1A, $1C, $1E, $1E, $1C, $1A, $18
end

new_game
 gosub end_slow_motion
 score = 0 : bout = 0 : ronin_health = full_health
 gosub set_bridge
 gosub raise_moon
new_bout
 scene = in_fight : note = bout_tune
 armour_health = full_health : patience = 30
 player0x = 40 : player0y = ronin_ground : play ronin stand
 player1x = 120 : player1y = armour_ground : play armour march
 _NUSIZ1 = double_wide : NUSIZ2 = double_wide : NUSIZ3 = double_wide
 armour.flipx = 1
 _COLUP1 = plate_colours[bout] : COLUP2 = helmet_colours[bout] : COLUP3 = _COLUP1 - 2
 goto move_cast

 data plate_colours
 $BA, $5A, $38
end
 data helmet_colours
 $1C, $AC, $1E
end

raise_moon
 player4x = 80 : player4y = 83 : play sky moonlight
 NUSIZ4 = double_wide : NUSIZ5 = double_wide : COLUP4 = $1E : COLUP5 = $98
 return

fight
 gosub judge_blows
 if scene <> in_fight then return
 if ronin.ready then gosub steer_ronin
 if armour.animation = march || armour.animation = loom then gosub steer_armour
 goto move_cast

; Slow motion, while the river stands still.
knockout
 if clock < 160 then goto move_cast
 gosub end_slow_motion
 if ronin_health = 0 then goto lose
 bout = bout + 1
 if bout < bouts then goto new_bout

 scene = has_won : note = win_tune : play ronin cheer
 play sky sunrise : COLUP4 = $2E : COLUP5 = $2C
 if ronin_health = full_health then score = score + 5000
 return

end_slow_motion
 ronin.speed = 0 : armour.speed = 0 : resume sky
 return

lose
 scene = has_lost : note = lose_tune
 play sky grin : COLUP4 = $0C : COLUP5 = $04
 return

; Fire waits for the tune, so that a late thrust does not skip the result.
ending
 if fire_pressed && note = silence then goto show_title
 animate
 return

; ---- The fight ----

steer_ronin
 if fire_pressed then play ronin thrust : return
 if joy0up then play ronin leap : effect = hop_sound : return
 if joy0down then play ronin guard : return
 if joy0left then player0x = player0x - 1 : play ronin walk : return
 if joy0right && gap > closest then player0x = player0x + 1 : play ronin walk : return
 play ronin stand
 return

; The armour closes in, waits, and picks an attack at random.
steer_armour
 if gap > reach then play armour march : return
 play armour loom
 if patience > 0 then patience = patience - 1 : return
 patience = (rand & 15) + least_patience[bout]
 if (rand & 4) = 0 then play armour lunge else play armour sweep
 return

 data least_patience
 40, 20, 2
end

; One tick. Keeps both on the bridge and apart, and puts the blades where the
; marks say.
move_cast
 animate
 player0y = ronin_ground
 if ronin.animation = leap then player0y = ronin_ground + leap_heights[ronin.step]
 if scene = in_fight then temp1 = 0 else temp1 = clock & 3
 if ronin.slide && !temp1 then player0x = player0x - 1
 if player0x < left_end then player0x = left_end
 if player1x > right_end then player1x = right_end
 if player1x < player0x + closest then player1x = player0x + closest
 gap = player1x - player0x

 missile0x = player0x + 18 : missile0y = 0
 missile1x = player1x - 14 : missile1y = 0
 if ronin.hit then missile0y = 37
 if armour.high then missile1y = 38
 if armour.low then missile1y = 26
 return

 data leap_heights
 3, 6, 9, 11, 12, 13, 13, 12, 11, 9, 6, 3
end

; A blow counts if its blade touched the other in the last picture, and only once.
judge_blows
 if collision(missile1,player0) && !armour_spent then goto armour_strikes
 if !collision(missile0,player1) || ronin_spent then return

 ronin_spent = 1
 if !armour.open then effect = clang_sound : patience = 0 : return
 effect = wound_sound : score = score + 100
 armour_health = armour_health / 4
 if armour_health > 0 then play armour reel : return
 score = score + 1000 : play armour shatter
 goto begin_knockout

armour_strikes
 armour_spent = 1
 if armour.high && ronin.animation = guard then goto parry
 effect = wound_sound
 ronin_health = ronin_health / 4
 if ronin_health > 0 then play ronin flinch : return
 play ronin fall
begin_knockout
 scene = in_knockout : clock = 0 : note = knockout_tune
 ronin.speed = slow_motion : armour.speed = slow_motion : pause sky
 return

parry
 effect = clang_sound : score = score + 50
 play armour stagger
 return

; ---- Handlers of the sound marks ----

; The blade is out for two steps, and only the first begins a blow.
ronin_swings
 if ronin.step = 1 then ronin_spent = 0 : effect = swish_sound
 return
armour_swings
 armour_spent = 0 : effect = swish_sound
 return
armour_creaks
 if armour.animation = lunge then effect = high_warning else effect = low_warning
 return
armour_clanks
 if effect = silence then effect = clank_sound
 return

; ---- Scenery ----

set_gate
 playfield:
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 X...............
 XXX.............
 .XXXXXXXXXXXXXXX
 ..XXXXXXXXXXXXXX
 ....XX.........X
 ....XX.........X
 ..XXXXXXXXXXXXXX
 ....XX..........
 ....XX..........
 ....XX..........
 ....XX..........
 ....XX..........
 ....XX..........
 ....XX..........
 ....XX..........
 ....XX..........
 ....XX..........
 ....XX..........
 ....XX..........
 ....XX..........
 ....XX..........
 ....XX..........
 ...XXXX.........
 ...XXXX.........
 XXXXXXXXXXXXXXXX
 X.X.X.X.X.X.X.XX
 XXXXXXXXXXXXXXXX
 XXXXXXXXX.......
 XXXXXX..........
 XXXX............
 XXX.............
 XXX.............
 XX..............
 XX..............
 XX..............
end
 return

set_bridge
 playfield:
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 ................
 .X..............
 XXX.............
 XXX.............
 X.X.............
 X.X.............
 XXX.............
 .X..............
 .X..............
 .X..............
 .X..............
 .X..............
 .X..............
 .X..............
 XXX.............
 XXXXXXXXXXXXXXXX
 X.X.X.X.X.X.X.XX
 XXXXXXXXXXXXXXXX
 XXXXXXXXX.......
 XXXXXX..........
 XXXX............
 XXX.............
 XXX.............
 XX..............
 XX..............
 XX..............
end
 return

; ---- Sound: effects on channel 0 and tunes on channel 1 ----

; A vblank block lives in the kernel's bank.
 bank 2
 const silence = 0

 vblank
 AUDV0 = effects[effect]
 if effects[effect] = 0 then effect = silence : goto play_tune
 AUDC0 = effects[effect + 1] : AUDF0 = effects[effect + 2]
 if clock{0} then effect = effect + 3
play_tune
 if tunes[note] = 0 then note = silence : AUDV1 = 0 : return
 AUDC1 = 12 : AUDF1 = tunes[note]
 AUDV1 = 8 - (clock & 7) ; each note dies away like a plucked string
 if (clock & 7) = 7 then note = note + 1
 return

; Volume, tone and pitch for two frames each. A volume of 0 ends an effect.
 const swish_sound = 1
 const clang_sound = swish_sound + 10
 const wound_sound = clang_sound + 13
 const clank_sound = wound_sound + 13
 const hop_sound = clank_sound + 7
 const high_warning = hop_sound + 10
 const low_warning = high_warning + 10
 data effects
 0
 4,8,6,   8,8,3,    4,8,1,   0
 14,4,5,  10,4,7,   6,4,5,   3,4,7,   0
 15,8,14, 12,3,8,   8,8,24,  4,8,30,  0
 5,3,4,   2,8,20,   0
 5,12,20, 5,12,16,  3,12,12, 0
 5,7,6,   6,7,5,    7,7,4,   0
 5,7,20,  6,7,23,   7,7,26,  0
end

; A pitch for eight frames each. 0 ends a tune.
 const title_tune = 1
 const bout_tune = title_tune + 13
 const knockout_tune = bout_tune + 4
 const win_tune = knockout_tune + 5
 const lose_tune = win_tune + 10
 data tunes
 0
 23, 22, 17, 15, 17, 22, 23, 23, 29, 23, 22, 23, 0
 23, 15, 11, 0
 11, 15, 23, 31, 0
 19, 15, 12, 15, 12, 11, 9, 9, 9, 0
 15, 17, 22, 23, 29, 31, 31, 31, 0
end
