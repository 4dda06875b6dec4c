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
 const slow_motion = 4 ; a knock-out takes this many times as long
 const closest = 19
 const reach = 27
 const double_wide = $35 ; and a missile of 8 pixels, which is the blade
 const quad_wide = $07

 var scene
 var clock    ; counts frames, and restarts at a knock-out
 var bout     ; 0 to 2
 var gap      ; from the ronin to the armour
 var patience ; frames in reach until the armour attacks
 var fire_held as bit, fire_pressed as bit
 ; A blade is spent once it has touched, until its next swing.
 var ronin_spent as bit, armour_spent as bit

 dim ronin_health = pfscore1
 dim armour_health = pfscore2

; Virtual sprites flicker only when they share scanlines. So the ronin is
; player0, and every other sprite has a band of the screen to itself.
 actor ronin on player0
 actor armour on player1-3
 actor sky on player4-5 scale 2

; ---- Each frame ----

 rand = 75 ; a fixed seed, so that a recorded game replays on any console
 pfheight = 1
 scorecolor = $1C : pfscorecolor = $46
 call show_title

 do
   fire_pressed = joy0fire && !fire_held
   fire_held = joy0fire
   clock = clock + 1
   rerand ; so that the attacks depend on your timing
   if switchreset then call new_game else call play_scene
   call draw
 loop

 sub play_scene
   select scene
   case on_title
     if fire_pressed then call new_game else call glint
   case in_fight
     call fight
   case in_knockout
     if clock < 160 then call move_cast else call end_bout
   case has_won, has_lost
     call ending
   endselect
 endsub

 sub draw
   COLUBK = sky_colours[scene] : COLUPF = $42
   if scene = on_title then
     COLUP0 = _COLUP1 : NUSIZ0 = quad_wide
   else
     COLUP0 = $0E : NUSIZ0 = double_wide
   endif
   drawscreen
 endsub

 data sky_colours
 $80, $80, $60, $96, $00
end

; ---- Scenes ----

 sub show_title
   scene = on_title : play title_tune
   call set_gate
   call raise_moon
   missile0y = 0 : missile1y = 0 : ronin_health = 0 : armour_health = 0
   ronin.x = 49 : ronin.y = 52 : play ronin title_left
   armour.x = 89 : armour.y = 50 : play armour title_right
   _NUSIZ1 = quad_wide : armour.flipx = 0
   call glint
 endsub

 sub glint
   _COLUP1 = glints[clock / 8 & 7]
   animate
 endsub

 data glints
 $18, $1A, $1C, $1E, $1E, $1C, $1A, $18
end

 sub new_game
   score = 0 : bout = 0 : ronin_health = full_health
   call end_slow_motion
   call set_bridge
   call raise_moon
   call new_bout
 endsub

 sub new_bout
   scene = in_fight : play bout_tune
   armour_health = full_health : patience = 30
   ronin.x = 40 : ronin.y = ronin_ground : play ronin stand
   armour.x = 120 : armour.y = armour_ground : play armour march
   _NUSIZ1 = double_wide : NUSIZ2 = double_wide : NUSIZ3 = double_wide
   armour.flipx = 1
   _COLUP1 = plate_colours[bout] : COLUP2 = helmet_colours[bout] : COLUP3 = _COLUP1 - 2
   call move_cast
 endsub

 data plate_colours
 $BA, $5A, $38
end
 data helmet_colours
 $1C, $AC, $1E
end

 sub raise_moon
   sky.x = 80 : sky.y = 83 : play sky moonlight
   COLUP4 = $1E : COLUP5 = $98
 endsub

 ; Slow motion, while the river stands still.
 sub begin_knockout
   scene = in_knockout : clock = 0 : play knockout_tune
   ronin.slow = slow_motion : armour.slow = slow_motion : pause sky
 endsub

 sub end_slow_motion
   ronin.slow = 0 : armour.slow = 0 : resume sky
 endsub

 sub end_bout
   call end_slow_motion
   if ronin_health = 0 then
     scene = has_lost : play lose_tune
     play sky grin : COLUP4 = $0C : COLUP5 = $04
   elseif bout < bouts - 1 then
     bout = bout + 1
     call new_bout
   else
     scene = has_won : play win_tune : play ronin cheer
     play sky sunrise : COLUP4 = $2E : COLUP5 = $2C
     if ronin_health = full_health then score = score + 5000
   endif
 endsub

 ; Fire waits for the tune, so that a late thrust does not skip the result.
 sub ending
   if fire_pressed && !win_tune.playing && !lose_tune.playing then
     call show_title
   else
     animate
   endif
 endsub

; ---- The fight ----

 sub fight
   ; A blow counts if its blade touched the other in the last picture, and only once.
   if collision(missile1, player0) && !armour_spent then
     call armour_strikes
   elseif collision(missile0, player1) && !ronin_spent then
     call ronin_strikes
   endif
   if scene = in_knockout then return

   if ronin.ready then call steer_ronin
   if armour.animation = march || armour.animation = loom then call steer_armour
   call move_cast
 endsub

 sub steer_ronin
   if fire_pressed then
     play ronin thrust
   elseif joy0up then
     play ronin leap : play hop
   elseif joy0down then
     play ronin guard
   elseif joy0left then
     play ronin walk : ronin.x = ronin.x - 1
   elseif joy0right && gap > closest then
     play ronin walk : ronin.x = ronin.x + 1
   else
     play ronin stand
   endif
 endsub

 ; The blade is out for two steps, and only the first begins a blow.
 when ronin sfx call swing
 sub swing
   if ronin.step = 1 then ronin_spent = 0 : play swish
 endsub

 ; The armour closes in, waits, and picks an attack at random.
 sub steer_armour
   if gap > reach then
     play armour march
   elseif patience > 0 then
     play armour loom : patience = patience - 1
   else
     patience = (rand & 15) + least_patience[bout] : armour_spent = 0
     if (rand & 4) = 0 then play armour lunge else play armour sweep
   endif
 endsub

 data least_patience
 40, 20, 2
end

 sub ronin_strikes
   ronin_spent = 1
   if !armour.open then play clang : patience = 0 : return

   play wound : score = score + 100
   armour_health = armour_health / 4
   if armour_health > 0 then
     play armour reel
   else
     play armour shatter : score = score + 1000
     call begin_knockout
   endif
 endsub

 sub armour_strikes
   armour_spent = 1
   if armour.high && ronin.animation = guard then
     play clang : play armour stagger : score = score + 50
     return
   endif

   play wound
   ronin_health = ronin_health / 4
   if ronin_health > 0 then
     play ronin flinch
   else
     play ronin fall
     call begin_knockout
   endif
 endsub

 ; One tick. Keeps both on the bridge and apart, and puts the blades where the
 ; marks say.
 sub move_cast
   animate
   ronin.y = ronin_ground
   if ronin.animation = leap then ronin.y = ronin_ground + leap_heights[ronin.step]
   if ronin.slide && (scene = in_fight || (clock & 3) = 0) then ronin.x = ronin.x - 1
   if ronin.x < left_end then ronin.x = left_end
   if armour.x > right_end then armour.x = right_end
   if armour.x < ronin.x + closest then armour.x = ronin.x + closest
   gap = armour.x - ronin.x

   missile0x = ronin.x + 18 : missile0y = 0
   missile1x = armour.x - 14 : missile1y = 0
   if ronin.hit then missile0y = 37
   if armour.high then missile1y = 38
   if armour.low then missile1y = 26
 endsub

 data leap_heights
 3, 6, 9, 11, 12, 13, 13, 12, 11, 9, 6, 3
end

; ---- The cast ----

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
 0 move 2,0 sound clank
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
 2 speed 24 sound high_warning
 3 move 4,0 mark high sound swish
 3 move 3,0 mark high
 3 move 2,0 mark high
 6 speed 12 mark open
end

 animation sweep of armour_art speed 3 then loom
 part 0,12 plus 9
 part 0,-12 plus 18
 4 speed 24 sound low_warning
 5 move 4,0 mark low sound swish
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
 8 move 0,-6 sound clank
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

; ---- Scenery ----

 sub set_gate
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
 endsub

 sub set_bridge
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
 endsub

; ---- Sound ----

; A footfall has no priority, so it never cuts another sound short.
 sound clank
 3, 4, 5 for 2
 8, 20, 2 for 2
end

 sound swish priority 1
 8, 6, 4 for 2
 8, 3, 8 for 2
 8, 1, 4 for 2
end

 sound clang priority 1
 4, 5, 14 for 2
 4, 7, 10 for 2
 4, 5, 6 for 2
 4, 7, 3 for 2
end

 sound wound priority 1
 8, 14, 15 for 2
 3, 8, 12 for 2
 8, 24, 8 for 2
 8, 30, 4 for 2
end

 sound hop priority 1
 12, 20, 5 for 2
 12, 16, 5 for 2
 12, 12, 3 for 2
end

 sound high_warning priority 1
 7, 6, 5 for 2
 7, 5, 6 for 2
 7, 4, 7 for 2
end

 sound low_warning priority 1
 7, 20, 5 for 2
 7, 23, 6 for 2
 7, 26, 7 for 2
end

; Each note dies away like a plucked string.
 instrument koto tone 12 volume 8 7 6 5 4 3 2 1

 music title_tune tempo 225
 voice 0 koto
 A3:8 Bb3:8 D4:8 E4:8 D4:8 Bb3:8 A3:8 A3:8 | F3:8 A3:8 Bb3:8 A3:8
end

 music bout_tune tempo 225
 voice 0 koto
 A3:8 E4:8 A4:8
end

 music knockout_tune tempo 225
 voice 0 koto
 A4:8 E4:8 A3:8 E3:8
end

 music win_tune tempo 225
 voice 0 koto
 F3:8 A3:8 C4:8 A3:8 C4:8 D4:8 F4:8 F4:8 F4:8
end

 music lose_tune tempo 225
 voice 0 koto
 E4:8 D4:8 Bb3:8 A3:8 F3:8 E3:8 E3:8 E3:8
end
