 ; Climb: two climbers race to the flag before the sun sets, under falling rocks.
 ;
 ; Left and right walk, up jumps for a ledge and pulls up onto it, down lets go, and fire leaps a gap.
 ; Both climbers use the same animations, whose `move`s do all the moving, and the same `decide`.

 set kernel DPC+
 const pfscore = 1

 const ground_y = 156     ; a climber's y on the ground
 const summit_y = 12
 const rock_rest_y = 180  ; a rock waits below the picture until y wraps round
 const rock_aim_y = 216

 ; The climber whom `decide` is working on.
 dim climber_x = a
 dim climber_y = b
 dim doing = c
 dim is_busy = d
 dim faces_left = e
 dim stick = f            ; a bit is clear while its way is held
 dim is_firing = g
 dim is_struck = h
 dim column = i
 dim row = j

 def holds_up = !stick{0}
 def holds_down = !stick{1}
 def holds_left = !stick{2}
 def holds_right = !stick{3}

 dim phase = k
 const on_title = 0
 const racing = 1
 const red_won = 2
 const blue_won = 3
 const nightfall = 4

 dim clock = l
 dim daylight = m         ; in turns of the clock
 dim loudness = n
 dim note = o
 dim red_wins = score     ; the score's first and last digits; $A is a blank
 dim score_gap = score + 1
 dim blue_wins = score + 2

 goto power_on bank2

 bank 2

power_on
 player0color:
 $1C
 $3C
 $3C
 $3C
 $46
 $46
 $46
 $46
 $0A
 $0A
 $0A
 $26
end
 player1color:
 $1C
 $3C
 $3C
 $3C
 $9A
 $9A
 $9A
 $9A
 $0A
 $0A
 $0A
 $26
end
 scorecolors:
 $0E
 $0E
 $0E
 $0C
 $0C
 $0A
 $0A
 $08
end
 red_wins = $0A : score_gap = $AA : blue_wins = $A0
 pfscorecolor = $1C : COLUM0 = $08 : COLUM1 = $08 : AUDC1 = 12

title
 phase = on_title : note = 0 : clock = 0 : pfscore1 = 0 : pfscore2 = 0
 missile0height = 0 : missile1height = 0
 gosub draw_title
 player0x = 76 : player0y = 76 : red.flipx = 0 : play red cheer restart
 player1x = 96 : player1y = 92 : blue.flipx = 1 : play blue stand restart
title_loop
 gosub next_frame
 if joy0fire || joy1fire then goto race
 if switchreset then goto race
 goto title_loop

race
 phase = racing : clock = 0 : daylight = 16 : pfscore1 = 255 : pfscore2 = 255 : AUDV1 = 0
 gosub draw_cliff
 player0x = 20 : player0y = ground_y : red.flipx = 0 : play red land restart
 player1x = 131 : player1y = ground_y : blue.flipx = 1 : play blue land restart
 missile0y = rock_rest_y : missile1y = rock_rest_y : missile0height = 4 : missile1height = 4
race_loop
 gosub next_frame
 gosub steer_red
 gosub steer_blue
 gosub drop_rocks
 if clock = 0 then gosub lower_sun
 if phase = racing then goto race_loop

 missile0height = 0 : missile1height = 0 : clock = 0 : note = 16
 if phase <> red_won then pause red
 if phase <> blue_won then pause blue
 if phase = red_won && red_wins < $9A then red_wins = red_wins + $10
 if phase = blue_won && blue_wins < $A9 then blue_wins = blue_wins + 1
 if phase = nightfall then note = 24 : gosub draw_night
ending_loop
 gosub next_frame
 if clock < 200 then goto ending_loop
 goto title

next_frame
 animate
 clock = clock + 1
 if loudness > 0 then loudness = loudness - 1
 AUDV0 = loudness
 if phase <> racing then gosub play_tune
 NUSIZ0 = $20 : _NUSIZ1 = _NUSIZ1 | $20
 drawscreen
 return

steer_red
 climber_x = player0x : climber_y = player0y : faces_left = red.flipx
 doing = red.animation : is_busy = red.playing
 stick = SWCHA / 16 : is_firing = 0 : is_struck = 0
 if joy0fire then is_firing = 1
 if collision(missile0, player0) then is_struck = 1 : missile0y = rock_rest_y
 if collision(missile1, player0) then is_struck = 1 : missile1y = rock_rest_y
 gosub decide
 player0x = climber_x : player0y = climber_y : red.flipx = faces_left
 play red doing
 if doing = cheer then phase = red_won
 return

steer_blue
 climber_x = player1x : climber_y = player1y : faces_left = blue.flipx
 doing = blue.animation : is_busy = blue.playing
 stick = SWCHA : is_firing = 0 : is_struck = 0
 if joy1fire then is_firing = 1
 if collision(missile0, player1) then is_struck = 1 : missile0y = rock_rest_y
 if collision(missile1, player1) then is_struck = 1 : missile1y = rock_rest_y
 gosub decide
 player1x = climber_x : player1y = climber_y : blue.flipx = faces_left
 play blue doing
 if doing = cheer then phase = blue_won
 return

 ; Sets `doing` to the animation that the climber should be in.
decide
 if climber_x < 12 then climber_x = 12
 if climber_x > 139 then climber_x = 139
 if climber_y > ground_y then climber_y = ground_y
 column = (climber_x - 12) / 4
 if is_struck then doing = tumble : return
 if doing = hang then goto hanging
 ; These three loop, so the stick or the ground ends them. The others run their course.
 if doing = stand || doing = walk then is_busy = 0
 if doing = fall then is_busy = 0
 if is_busy then return

 row = climber_y / 4 - 1
 if doing = jump && pfread(column, row) then doing = hang : return
 row = row + 4
 if climber_y{1} || !pfread(column, row) then doing = fall : return
 if doing = fall then doing = land : return
 if climber_y = summit_y && column >= 14 && column <= 17 then doing = cheer : return

 doing = stand
 if holds_left || holds_right then doing = walk
 if holds_up then doing = jump
 if is_firing then doing = leap
 if holds_left && !faces_left then faces_left = 1 : doing = turn
 if holds_right && faces_left then faces_left = 0 : doing = turn
 return

hanging
 if holds_up then doing = climb
 if holds_down then doing = fall
 return

 ; Each rock is aimed where its climber was a moment before it appears, so it pays to keep moving.
drop_rocks
 missile0y = missile0y + 1 : missile1y = missile1y + 1
 if missile0y = rock_aim_y then missile0x = player0x + 3
 if missile1y = rock_aim_y then missile1x = player1x + 3
 return

lower_sun
 daylight = daylight - 1
 if daylight >= 8 then pfscore2 = pfscore2 / 2 else pfscore1 = pfscore1 * 2
 if daylight = 0 && phase = racing then phase = nightfall
 if daylight = 6 then gosub draw_sunset
 return

 ; A note lasts 16 frames and fades. The title's tune goes round; the others end on a rest.
play_tune
 temp1 = clock & 15
 if temp1 = 0 && tunes[note] > 0 then note = note + 1
 if phase = on_title then note = note & 15
 AUDF1 = tunes[note]
 if tunes[note] = 0 then AUDV1 = 0 else AUDV1 = (15 - temp1) / 2
 return

 data tunes
 26, 23, 20, 17, 20, 17, 15, 12, 15, 17, 20, 17, 23, 20, 23, 26
 26, 20, 17, 12, 17, 12, 12, 0
 17, 19, 20, 23, 26, 28, 31, 0
end

footstep
 if loudness < 3 then AUDC0 = 8 : AUDF0 = 12 : loudness = 3
 return

spring
 AUDC0 = 4 : AUDF0 = 18 : loudness = 7
 return

thud
 AUDC0 = 15 : AUDF0 = 20 : loudness = 9
 return

 actor red on player0 using p q r
 actor blue on player1 using s t u

 when red footfall gosub footstep
 when blue footfall gosub footstep
 when red takeoff gosub spring
 when blue takeoff gosub spring
 when red impact gosub thud
 when blue impact gosub thud

 ; Ledges are 24 lines apart: a jump rises 8 and a climb 16. Every move keeps y even.

 animation stand of climber speed 30 loop
 0-1
end

 animation walk of climber speed 3 loop
 2 move 2,0 mark footfall
 3 move 2,0
 4 move 2,0 mark footfall
 3 move 2,0
end

 animation turn of climber speed 4
 5
 0
end

 animation jump of climber speed 3
 6
 7 move 0,-4 mark takeoff
 7 move 0,-2
 7 move 0,-2
end

 animation leap of climber speed 3
 6
 12 move 4,-2 mark takeoff
 12 move 4,-2
 12 move 4,-2
 12 move 4,0
 12 move 4,2
 2 move 4,2
 2 move 4,2
end

 animation hang of climber speed 10 loop
 7-8
 7
 9
end

 animation climb of climber speed 6
 10 move 0,-4
 10 move 0,-4
 11 move 0,-4 mark footfall
 6 move 0,-4
end

 animation fall of climber loop
 13 move 0,2
 13 move 0,2
 14 move 0,2
 14 move 0,2
end

 animation land of climber speed 10
 6 mark impact
end

 ; Low enough to drop a climber through the ledge.
 animation tumble of climber speed 5
 14 move 0,2 mark impact
 15 move 0,2
 15 move 0,2
 14 move 0,2
end

 animation cheer of climber speed 8 loop bounce
 5
 14
 13
end

 sheet climber
 ; 0 and 1: standing
 ...XXX..
 ...XXX..
 ...XXXX.
 ...XX...
 ..XXXX..
 .XXXXX..
 .XXXX.X.
 .X.XX...
 ...XX...
 ..X.X...
 ..X.X...
 ..XXXX..

 ........
 ...XXX..
 ...XXX..
 ...XXXX.
 ..XXXX..
 .XXXXX..
 .XXXX.X.
 .X.XX...
 ...XX...
 ..X.X...
 ..X.X...
 ..XXXX..

 ; 2 to 4: walking
 ...XXX..
 ...XXX..
 ...XXXX.
 ...XX...
 ..XXXX..
 .XXXXXX.
 X.XXX..X
 ...XX...
 ..XXXX..
 .XX..X..
 .X...X..
 .XX..XX.

 ...XXX..
 ...XXX..
 ...XXXX.
 ...XX...
 ..XXX...
 .XXXXX..
 .XXXXX..
 ...XX...
 ...XXX..
 ...X.X..
 ...XX...
 ...XX...

 ...XXX..
 ...XXX..
 ...XXXX.
 ...XX...
 ..XXXX..
 .XXXX.X.
 .XXXX.X.
 ...XX...
 ..XXX...
 XXX.X...
 X...X...
 ....XX..

 ; 5: facing us
 ..XXXX..
 ..XXXX..
 ..XXXX..
 ...XX...
 .XXXXXX.
 X.XXXX.X
 X.XXXX.X
 ...XX...
 ..XXXX..
 ..X..X..
 ..X..X..
 .XX..XX.

 ; 6: crouching
 ........
 ........
 ........
 ....XXX.
 ....XXX.
 ...XXXXX
 ..XXXX..
 .XXXXXX.
 .XXXX.X.
 ..XXXX..
 ...X.X..
 ..XXXXX.

 ; 7 to 9: reaching up, and swinging to each side
 .X....X.
 .X.XX.X.
 .X.XX.X.
 .XXXXXX.
 ..XXXX..
 ..XXXX..
 ..XXXX..
 ...XX...
 ..XXXX..
 ..X..X..
 ..X..X..
 ..X..X..

 .X....X.
 .X.XX.X.
 .X.XX.X.
 .XXXXXX.
 ..XXXX..
 ..XXXX..
 ..XXX...
 ..XX....
 .XXXX...
 .X..X...
 X..X....
 X..X....

 .X....X.
 .X.XX.X.
 .X.XX.X.
 .XXXXXX.
 ..XXXX..
 ..XXXX..
 ...XXX..
 ....XX..
 ...XXXX.
 ...X..X.
 ....X..X
 ....X..X

 ; 10 and 11: pulling up, and a knee on the ledge
 ...XX...
 ...XX...
 X..XX..X
 X.XXXX.X
 XXXXXXXX
 ..XXXX..
 ..XXXX..
 ...XX...
 ..XXXX..
 ..X..X..
 ..X..X..
 ..X.....

 ....XXX.
 ....XXX.
 ...XXXX.
 ..XXXX..
 .XXXXXX.
 .XXXX.X.
 .XXX..X.
 .XXXXX..
 ..X.XX..
 ..X..X..
 .XX.....
 .X......

 ; 12: in a leap
 ....XXX.
 ....XXX.
 ....XXXX
 ...XX...
 .XXXXXXX
 X.XXX...
 ..XXX...
 ..XXXXX.
 .XX...X.
 XX....XX
 X.......
 ........

 ; 13 and 14: arms flung up, and out
 X..XX..X
 X.XXXX.X
 X.XXXX.X
 .X.XX.X.
 .XXXXXX.
 ..XXXX..
 ..XXXX..
 ...XX...
 ..XXXX..
 .X....X.
 .X....X.
 XX....XX

 ...XX...
 ..XXXX..
 ..XXXX..
 X..XX..X
 XXXXXXXX
 ..XXXX..
 ..XXXX..
 ...XX...
 .XXXXXX.
 X......X
 X......X
 ........

 ; 15: head over heels
 .XX..XX.
 ..X..X..
 ..X..X..
 ..XXXX..
 ...XX...
 X.XXXX.X
 X.XXXX.X
 .XXXXXX.
 ...XX...
 ..XXXX..
 ..XXXX..
 ...XX...
end

draw_title
 pfclear
 DF0FRACINC = 32 : DF1FRACINC = 32 : DF2FRACINC = 32 : DF3FRACINC = 32 : DF4FRACINC = 64 : DF6FRACINC = 64
 playfield:
 ................................
 ................................
 ...XXXX.X....XXX.X...X.XXXX.....
 ...X....X.....X..XX.XX.X...X....
 ...X....X.....X..X.X.X.XXXX.....
 ...X....X.....X..X...X.X...X....
 ...XXXX.XXXX.XXX.X...X.XXXX.....
 ................................
 ................................
 ................................
 ................................
 ..............XXXX..............
 ............XXXXXXXX............
 ..........XXXXXXXXXXXX..........
 ........XXXXXXXXXXXXXXXX........
 ......XXXXXXXXXXXXXXXXXXXX......
 ....XXXXXXXXXXXXXXXXXXXXXXXX....
 ..XXXXXXXXXXXXXXXXXXXXXXXXXXXX..
 XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
 XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
 XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
 XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
 XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
end
 pfcolors:
 $1E
 $1E
 $1E
 $1C
 $2C
 $2A
 $3A
 $3A
 $0E
 $0E
 $0E
 $0E
 $0E
 $0C
 $0A
 $08
 $F6
 $F4
 $F4
 $C4
 $C4
 $C2
 $C2
end
 goto draw_day

draw_cliff
 DF0FRACINC = 64 : DF1FRACINC = 64 : DF2FRACINC = 64 : DF3FRACINC = 64 : DF4FRACINC = 22
 playfield:
 ................................
 .................XXX............
 .................XXX............
 .................X..............
 .................X..............
 .................X..............
 .....XXXXX....XXXX....XXXXX.....
 ................................
 ................................
 ................................
 ................................
 ................................
 ...XXXX....XX......XX....XXXX...
 ................................
 ................................
 ................................
 ................................
 ................................
 ...........XXXXXXXXXX...........
 ................................
 ................................
 ................................
 ................................
 ................................
 XXX.....XXXXX......XXXXX.....XXX
 ................................
 ................................
 ................................
 ................................
 ................................
 XXXXXX....................XXXXXX
 ................................
 ................................
 ................................
 ................................
 ................................
 .....XXXXXXXX......XXXXXXXX.....
 ................................
 ................................
 ................................
 ................................
 ................................
 XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
 XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
end
 pfcolors:
 $3A
 $0E
 $0C
 $0A
 $F8
 $F6
 $F6
 $C6
end
 ; The sky has a colour for every 8 lines, down to far hills, the meadow and the score.
draw_day
 bkcolors:
 $80, $80, $80, $80, $80, $80, $90, $90, $90, $90, $90, $90
 $92, $92, $92, $92, $A2, $A2, $A2, $B0, $C0, $C2, $C0
end
 return

draw_sunset
 bkcolors:
 $70, $70, $70, $70, $70, $60, $60, $60, $60, $60, $50, $50
 $50, $50, $40, $40, $42, $32, $34, $E0, $D0, $C0, $C0
end
 return

draw_night
 bkcolors:
 $00, $00, $00, $00, $00, $00, $00, $00, $00, $00, $00, $00
 $00, $00, $70, $70, $70, $70, $60, $00, $00, $C0, $00
end
 return
