 ; FIREFLY, a 4K game for the standard kernel.
 ;
 ; Gather fifteen sparks to bring the dawn. Your lamp (the right bar) burns
 ; down, and each spark refills it. If it goes out, or the bat gets you, you
 ; lose one of three lives (the left dots). Fire starts; the joystick flies.

 ; The kernel colours player1 by row, so that is the firefly, and the bat is
 ; player0. `background` turns pfcolors into the bands of the sky.
 set kernel_options player1colors no_blank_lines pfcolors background
 const pfscore = 1

 const sparks_to_win = 15
 const sparks_to_anger = 8
 const frames_per_notch = 45
 const three_lives = %00010101
 const full_lamp = %11111111

 ; Where the firefly may go. A sprite's y is its foot.
 const west = 16
 const east = 128
 const middle = 71
 const ceiling = 13
 const ground = 86
 const off_screen = 200

 var clock, sparks, lamp_timer, zenith
 var bat_x as 8.8, bat_speed as 8.8

 ; The bars beside the score.
 dim life_dots = pfscore1
 dim lamp = pfscore2

 actor hero on player1 scale 2
 actor bat on player0 scale 2

 ; ---------------------------------------------------------------- The game

 rand = 47
 scorecolor = $1E : pfscorecolor = $1C
 call show_title
 do
   call wait_for_fire
   call new_game
   do
     call play_frame
   loop until sparks = sparks_to_win || life_dots = 0
   if life_dots then call show_win else call show_loss
 loop

 ; Fire must be let go before it counts.
 sub wait_for_fire
   var was_let_go as bit
   do
     call show_frame
     ; How long the player waits decides where the sparks will be.
     rerand
     if !joy0fire && !switchreset then
       was_let_go = 1
     elseif was_let_go then
       exit do
     endif
   loop
 endsub

 sub new_game
   pfclear
   call paint_dusk
   score = 0 : sparks = 0 : life_dots = three_lives
   bat_speed = 0.625
   call place_spark
   call new_life
 endsub

 sub new_life
   call fill_lamp
   hero.x = middle : hero.y = ground
   bat_x = 8 : bat.x = bat_x : bat.y = 20 : bat.flipx = 0
   play bat flap
   play hero wake restart : play wake_tune
   call finish_animation
   play hero fly
 endsub

 sub play_frame
   if switchreset then call new_game
   call steer
   call hunt
   call show_frame
   if collision(player1, ball) then call gather
   if sparks = sparks_to_win then return
   call burn_lamp
   if lamp = 0 || collision(player0, player1) then call faint
 endsub

 ; ---------------------------------------------------------------- The rules

 sub steer
   if joy0left && hero.x > west then hero.x = hero.x - 1
   if joy0right && hero.x < east then hero.x = hero.x + 1
   if joy0up && hero.y > ceiling then hero.y = hero.y - 1
   if joy0down && hero.y < ground then hero.y = hero.y + 1
 endsub

 ; The bat sweeps from side to side, and drifts to the firefly's height: on
 ; every eighth frame at first, and on every fourth once it is angry.
 sub hunt
   if bat.x < 8 then bat.flipx = 0
   if bat.x > 136 then bat.flipx = 1
   if bat.flipx then bat_x = bat_x - bat_speed else bat_x = bat_x + bat_speed
   bat.x = bat_x

   var frames_since_drift
   if sparks < sparks_to_anger then frames_since_drift = clock & 7 else frames_since_drift = clock & 3
   if frames_since_drift = 0 then
     if bat.y < hero.y then bat.y = bat.y + 1
     if bat.y > hero.y then bat.y = bat.y - 1
   endif
 endsub

 sub gather
   sparks = sparks + 1 : score = score + 100
   bat_speed = bat_speed + 0.0625
   play hero flare restart : play chime
   call fill_lamp
   call place_spark
 endsub

 ; In the half of the sky that the firefly is not in.
 sub place_spark
   ballx = (rand & 31) + 24
   if hero.x < middle then ballx = ballx + 78
   bally = (rand & 63) + 14
 endsub

 sub fill_lamp
   lamp = full_lamp : lamp_timer = frames_per_notch
 endsub

 sub burn_lamp
   lamp_timer = lamp_timer - 1
   if lamp_timer = 0 then lamp = lamp / 2 : lamp_timer = frames_per_notch
 endsub

 sub faint
   ; Sinking must not take the firefly under the meadow.
   if hero.y > ground - 14 then hero.y = ground - 14
   play hero wake restart reverse : play faint_tune
   call finish_animation
   life_dots = life_dots / 4
   if life_dots then call new_life
 endsub

 ; ---------------------------------------------------------------- The picture

 sub finish_animation
   do
     call show_frame
   loop while hero.playing
 endsub

 sub show_frame
   clock = clock + 1
   animate
   ; The kernel changes these registers, so they are set for every frame.
   COLUBK = zenith : COLUPF = $1E : COLUP0 = $00
   ; The spark twinkles between two sizes.
   if clock{3} then CTRLPF = $21 : ballheight = 3 else CTRLPF = $11 : ballheight = 2
   drawscreen
 endsub

 sub show_title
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
   call paint_dusk
   call clear_stage
   play hero fly : play title_tune
 endsub

 sub show_win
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
   call paint_dawn
   call clear_stage
   play hero flare restart loop : play win_tune
 endsub

 sub show_loss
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
   call paint_night
   call clear_stage
   lamp = 0
   play hero wake restart reverse : play lose_tune
 endsub

 sub clear_stage
   stop bat : bat.y = off_screen : bally = off_screen
   hero.x = middle : hero.y = 68
 endsub

 sub paint_dusk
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
 endsub

 sub paint_night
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
 endsub

 sub paint_dawn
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
 endsub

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
 2 sound wingbeat
end

 ; ---------------------------------------------------------------- The sound

 sound wingbeat
 8, 22, 5 for 2
 8, 22, 3 for 2
 8, 22, 1
end

 ; Its priority keeps the bat's wings from cutting it short.
 sound chime priority 1
 4, 14, 6 for 5
 4, 11, 6 for 5
 4, 9, 8 for 4
 4, 9, 5 for 3
 4, 9, 2 for 3
end

 instrument flute tone 4 volume 8 8 8 8 7 7 6 6 5 5 4

 music title_tune tempo 150
 voice 0 flute
 E5:8 G5:8 A5:4 G5:8 C6:8 A5:4 | E5:8 G5:4.
end

 music wake_tune tempo 180
 voice 0 flute
 C5:8 E5:8 G5:8.
end

 music faint_tune tempo 150
 voice 0 flute
 C6:16 A5:16 E5:16 C5:8
end

 music lose_tune tempo 180
 voice 0 flute
 G5:4 E5:4 D5:4 C5:2
end

 music win_tune tempo 225
 voice 0 flute
 C5:8 E5:8 G5:8 C6:4 A5:8 C6:8 E6:4 G6:2+8
end
