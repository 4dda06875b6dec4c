 ; Climb: two climbers race to the flag before the sun sets, under falling rocks.
 ;
 ; Left and right walk, up jumps for a ledge and pulls up onto it, down lets go, and fire leaps a gap.
 ; Both climbers use the same animations, whose `move`s do all the moving, and the same `steer`.

 set kernel DPC+
 const pfscore = 1

 const ground_y = 156     ; a climber's y on the ground
 const summit_y = 12
 const rock_rest_y = 180  ; a rock waits below the picture until y wraps round
 const rock_aim_y = 216

 const red = 0
 const blue = 1
 const nobody = 2

 var winner, wins[2]
 var daylight             ; in turns of the clock, of 256 frames each

 actor climber[2] on player0-1

 ; ---- The game ----

 call set_colours
 call show_wins
 do
   call title
   call race
   call ending
 loop

 sub title
   pfscore1 = 0 : pfscore2 = 0
   call draw_title
   call place(red, 76, 76, cheer)
   call place(blue, 96, 92, stand)
   play title_tune
   do
     call next_frame
   loop until joy0fire || joy1fire || switchreset
   stop title_tune
 endsub

 sub race
   var who, clock
   winner = nobody : daylight = 16 : pfscore1 = 255 : pfscore2 = 255
   call draw_cliff
   call place(red, 20, ground_y, land)
   call place(blue, 131, ground_y, land)
   missile0y = rock_rest_y : missile1y = rock_rest_y : missile0height = 4 : missile1height = 4
   do
     call next_frame
     call strike_climbers
     for who = red to blue
       call steer(who)
     next
     call drop_rocks
     clock = clock + 1
     if clock = 0 then call lower_sun
   loop until winner <> nobody || daylight = 0
   missile0height = 0 : missile1height = 0
 endsub

 sub ending
   if winner <> red then pause climber[red]
   if winner <> blue then pause climber[blue]
   if winner = nobody then
     call draw_night
     play night_tune
   else
     wins[winner] = wins[winner] + 1
     ; In DPC+ a `print` takes most of a frame's time, so it gets a frame of its own.
     call next_frame : call show_wins : call next_frame
     play win_tune
   endif
   var frame
   for frame = 1 to 200
     call next_frame
   next
 endsub

 ; Red faces right, and blue left.
 sub place(who, at_x, at_y, pose)
   climber[who].x = at_x : climber[who].y = at_y : climber[who].flipx = who
   play climber[who] pose restart
 endsub

 sub show_wins
   print wins[red], "  -", wins[blue], "  "
 endsub

 sub next_frame
   animate
   ; The rocks are the missiles, four pixels wide.
   NUSIZ0 = $20 : _NUSIZ1 = _NUSIZ1 | $20
   drawscreen
 endsub

 ; ---- The rules ----

 sub steer(who)
   if climber[who].x < 12 then climber[who].x = 12
   if climber[who].x > 139 then climber[who].x = 139
   if climber[who].y > ground_y then climber[who].y = ground_y

   select climber[who].animation
   case hang
     if joy[who].down then
       play climber[who] fall
     elseif joy[who].up then
       play climber[who] climb
     endif
   case stand, walk, fall
     ; These loop, so the stick or the ground ends them. The others run their course.
     call find_footing(who)
   case else
     if !climber[who].playing then call find_footing(who)
   endselect
 endsub

 sub find_footing(who)
   var column = (climber[who].x - 12) / 4
   var hand_row = climber[who].y / 4 - 1
   var doing = climber[who].animation

   if doing = jump && pfread(column, hand_row) then
     play climber[who] hang
   elseif (climber[who].y & 2) || !pfread(column, hand_row + 4) then
     play climber[who] fall
   elseif doing = fall then
     play climber[who] land
   elseif climber[who].y = summit_y && column >= 14 && column <= 17 then
     play climber[who] cheer
     winner = who
   else
     call obey_stick(who)
   endif
 endsub

 sub obey_stick(who)
   if joy[who].left && !climber[who].flipx then
     play climber[who] turn : climber[who].flipx = 1
   elseif joy[who].right && climber[who].flipx then
     play climber[who] turn : climber[who].flipx = 0
   elseif joy[who].fire then
     play climber[who] leap
   elseif joy[who].up then
     play climber[who] jump
   elseif joy[who].left || joy[who].right then
     play climber[who] walk
   else
     play climber[who] stand
   endif
 endsub

 sub strike_climbers
   if collision(missile0, player0) then play climber[red] tumble : missile0y = rock_rest_y
   if collision(missile1, player0) then play climber[red] tumble : missile1y = rock_rest_y
   if collision(missile0, player1) then play climber[blue] tumble : missile0y = rock_rest_y
   if collision(missile1, player1) then play climber[blue] tumble : missile1y = rock_rest_y
 endsub

 ; Each rock is aimed where its climber was a moment before it appears, so it pays to keep moving.
 sub drop_rocks
   missile0y = missile0y + 1 : missile1y = missile1y + 1
   if missile0y = rock_aim_y then missile0x = climber[red].x + 3
   if missile1y = rock_aim_y then missile1x = climber[blue].x + 3
 endsub

 sub lower_sun
   daylight = daylight - 1
   if daylight >= 8 then pfscore2 = pfscore2 / 2 else pfscore1 = pfscore1 * 2
   if daylight = 6 then call draw_sunset
 endsub

 ; ---- The climbers ----

 ; Ledges are 24 lines apart: a jump rises 8 and a climb 16. Every move keeps y even.

 animation stand of figure speed 30 loop
 0-1
end

 animation walk of figure speed 3 loop
 2 move 2,0 sound footstep
 3 move 2,0
 4 move 2,0 sound footstep
 3 move 2,0
end

 animation turn of figure speed 4
 5
 0
end

 animation jump of figure speed 3
 6
 7 move 0,-4 sound spring
 7 move 0,-2
 7 move 0,-2
end

 animation leap of figure speed 3
 6
 12 move 4,-2 sound spring
 12 move 4,-2
 12 move 4,-2
 12 move 4,0
 12 move 4,2
 2 move 4,2
 2 move 4,2
end

 animation hang of figure speed 10 loop
 7-8
 7
 9
end

 animation climb of figure speed 6
 10 move 0,-4
 10 move 0,-4
 11 move 0,-4 sound footstep
 6 move 0,-4
end

 animation fall of figure loop
 13 move 0,2
 13 move 0,2
 14 move 0,2
 14 move 0,2
end

 animation land of figure speed 10
 6 sound thud
end

 ; Low enough to drop a climber through the ledge.
 animation tumble of figure speed 5
 14 move 0,2 sound thud
 15 move 0,2
 15 move 0,2
 14 move 0,2
end

 animation cheer of figure speed 8 loop bounce
 5
 14
 13
end

 sheet figure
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

 ; ---- Scenery ----

 sub set_colours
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
   pfscorecolor = $1C : COLUM0 = $08 : COLUM1 = $08
 endsub

 sub draw_title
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
   call draw_day
 endsub

 sub draw_cliff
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
   call draw_day
 endsub

 ; The sky has a colour for every 8 lines, down to far hills, the meadow and the score.
 sub draw_day
   bkcolors:
   $80, $80, $80, $80, $80, $80, $90, $90, $90, $90, $90, $90
   $92, $92, $92, $92, $A2, $A2, $A2, $B0, $C0, $C2, $C0
end
 endsub

 sub draw_sunset
   bkcolors:
   $70, $70, $70, $70, $70, $60, $60, $60, $60, $60, $50, $50
   $50, $50, $40, $40, $42, $32, $34, $E0, $D0, $C0, $C0
end
 endsub

 sub draw_night
   bkcolors:
   $00, $00, $00, $00, $00, $00, $00, $00, $00, $00, $00, $00
   $00, $00, $70, $70, $70, $70, $60, $00, $00, $C0, $00
end
 endsub

 ; ---- Sound ----

 ; A footstep has no priority, so it never cuts another sound short.
 sound footstep
 8, 12, 3
 8, 12, 1
end

 sound spring priority 1
 4, 18, 6 for 2
 4, 17, 4 for 2
 4, 16, 2 for 2
end

 sound thud priority 1
 15, 20, 8 for 3
 15, 20, 5 for 3
 15, 20, 2 for 2
end

 instrument horn tone 12 volume 7 7 6 6 5 5 4 4 3 3 2 2 1 1 0

 music title_tune tempo 225 loop
 voice 0 horn
 F3:4 G3:4 A3:4 C4:4 | A3:4 C4:4 D4:4 F4:4 | D4:4 C4:4 A3:4 C4:4 | G3:4 A3:4 G3:4 F3:4
end

 music win_tune tempo 225
 voice 0 horn
 F3:4 A3:4 C4:4 F4:4 | C4:4 F4:4 F4:4
end

 music night_tune tempo 225
 voice 0 horn
 D4:4 C4:4 B3:4 A3:4 | G3:4 F3:4 E3:4
end
