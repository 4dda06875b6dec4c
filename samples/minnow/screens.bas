 ; Screens stand in for the game's picture. Messages stand in for its score.

 const card_frames = 90
 const message_beats = 45

 var message_timer

 ; ---------------------------------------------------------------- Screens

 sheet portrait "portrait.png" rows 1 cols 4
 sheet prize "prize.png" rows 1 cols 4

 screen title color $90
 image "logo.png"
 gap 12
 image portrait (clock / 8) & 3
 gap 16
 text "PRESS FIRE" color glow[(clock / 8) & 7]
 gap 12
 text "BEST ", best color $2C
end

 screen level_card color $90
 text "DIVE", level + 1 color $1E
 gap 12
 image portrait (clock / 4) & 3
 gap 12
 text "FIND THREE" color $9C
 text "PEARLS" color $9C
end

 screen victory color $70
 text "ALL TWELVE!" color glow[(clock / 8) & 7]
 gap 12
 image prize (clock / 8) & 3
 gap 16
 text "SCORE ", score color $1E
 gap 12
 text "BEST   ", best color $2C
end

 screen game_over
 text "LOST AT SEA" color $46
 gap 12
 image portrait 0 color $04
 gap 16
 text "SCORE ", score color $1E
 gap 12
 text "BEST   ", best color $2C
end

 data glow
 $96, $98, $9A, $9C, $9E, $9C, $9A, $98
end

 sub show_title
   play title_tune
   do
     drawscreen title
     call tick
   loop until fire_pressed
   stop title_tune
 endsub

 sub show_level_card
   play sonar
   clock = 0
   do
     drawscreen level_card
     call tick
   loop until clock = card_frames
 endsub

 sub show_victory
   play victory_tune
   do
     drawscreen victory
     call tick
   loop until fire_pressed
 endsub

 ; Fire is ignored until the tune ends, in case the player is still ramming.
 sub show_game_over
   play lament
   do
     drawscreen game_over
     call tick
   loop until fire_pressed && !lament.playing
 endsub

 ; ---------------------------------------------------------------- Messages

 ; In DPC+ a `print` takes much of a frame's time, so it gets a frame of its own.
 sub announce_pearl
   drawscreen
   select clams - pearls
   case 2 : print "TWO MORE"
   case 1 : print "ONE MORE"
   case 0 : print "GO UP!"
   endselect
   message_timer = message_beats
   drawscreen
 endsub

 sub expire_message
   if message_timer = 0 then return
   message_timer = message_timer - 1
   if message_timer = 0 then call clear_message
 endsub

 sub clear_message
   message_timer = 0
   print score
 endsub
