 ; MINNOW, a game for the DPC+ kernel.
 ;
 ; Take a little submarine down four sea caves. Each has three clams: snatch
 ; their pearls while they are open, and bring all three up to the surface.
 ;
 ;   joystick   steers        fire   starts the game, and rams        reset   gives up
 ;
 ; A ram bursts a snapper and dazes the anglerfish, but never touch a jellyfish.
 ; The right bar is your air, which the surface refills. The left dots are lives.
 ; A SaveKey in the right port keeps the best score.
 ;
 ;   woodgrain run minnow.bas
 ;   woodgrain build minnow.bas --tv pal -o minnow-pal.bin

 set kernel DPC+
 set savekey $3000
 const pfscore = 1

 include "cast.bas"       ; pictures, animations and actors
 include "caves.bas"      ; the levels, and the camera that scrolls over them
 include "submarine.bas"  ; steering and air
 include "sea-life.bas"   ; clams and enemies
 include "screens.bas"    ; the title, the endings and the messages
 include "sounds.bas"     ; effects and tunes

 const starting_lives = 3
 const points_per_notch = 50

 var level, lives, pearls
 var best as word
 var clock                ; counts beats, or a screen's frames
 var fire_held as bit, fire_pressed as bit

 load best
 do
   call show_title
   call play_game
   call record_best
   if lives > 0 then call show_victory else call show_game_over
 loop

 sub play_game
   score = 0 : level = 0 : lives = starting_lives
   do
     call play_level
     if lives > 0 then level = level + 1
   loop until level = levels || lives = 0
 endsub

 ; A save takes two dark frames, so it waits for the game's end. Turning the
 ; score's digits into a word is slow, so that is done only once.
 sub record_best
   var points as word = score
   if points > best then best = points : save best
 endsub

 sub play_level
   pearls = 0
   call paint_water
   call show_level_card
   call stock_cave
   do
     call dive
     if wrecked then call lose_life else call celebrate
   loop while wrecked && lives > 0
 endsub

 ; One life: from the boat until Minnow is wrecked, or is back with every pearl.
 sub dive
   call launch
   call wake_angler
   call next_beat
   pfscore1 = life_dots[lives]
   play dive_tune
   do
     call steer
     call breathe
     call meet_sea_life
     call expire_message
     call next_beat
     if switchreset then lives = 1 : wrecked = 1
   loop until wrecked || (pearls = clams && depth <= surface)
 endsub

 sub lose_life
   lives = lives - 1
   pfscore1 = life_dots[lives]
   stop dive_tune : play crunch : play minnow break_up
   do
     call next_beat
   loop while minnow.playing
   call clear_message
 endsub

 ; The air that is left turns into points, and a cave cleared earns a life back.
 sub celebrate
   call clear_message
   play surfaced_tune : play minnow cruise
   do
     call next_beat
     if air > 0 && (clock & 3) = 0 then
       air = air - 1 : pfscore2 = air_bar[air]
       score = score + points_per_notch
     endif
   loop while surfaced_tune.playing
   if lives < starting_lives then lives = lives + 1
 endsub

 ; The console has about 2,500 cycles between frames, too few to think and to scroll.
 ; So the game moves in beats of two frames: the rules run before the first, and the
 ; picture is made before the second. `woodgrain profile voyage.wgtest` shows the cost.
 sub next_beat
   call animate_sea_life
   drawscreen
   call scroll_cave
   call place_cast
   animate minnow
   drawscreen
   call tick
 endsub

 ; Fire counts as pressed only once each time that it goes down.
 sub tick
   clock = clock + 1
   fire_pressed = joy0fire && !fire_held
   fire_held = joy0fire
 endsub

 data life_dots
 %00000000, %00000001, %00000101, %00010101
end
