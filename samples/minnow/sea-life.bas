 ; Clams keep the pearls, and three kinds of enemy guard them:
 ;
 ;   snappers        swim to and fro, faster in each cave
 ;   jellyfish       drift, and sting whatever rams them
 ;   the anglerfish  hunts Minnow through the rock itself, from the second cave on

 const points_per_pearl = 250
 const points_per_snapper = 100
 const angler_ceiling = 60 ; it shuns the light above this row
 const angler_lair = 230
 const reach = 22          ; scanlines; anything further above or below can't touch Minnow

 var first_clam, first_beast ; where this level's line starts in the caves' tables
 var strokes[beasts] as signed ; how far each swims in a beat
 var angler_row

 sub stock_cave
   var i
   first_clam = level * clams : first_beast = level * beasts
   for i = 0 to clams - 1
     clam[i].x = screen_x(clam_columns[first_clam + i])
     play clam[i] gape restart
   next
   for i = 0 to beasts - 1
     beast[i].x = screen_x(beast_wests[first_beast + i]) + i * 16
     beast[i].flipx = 0 : strokes[i] = 0
     play beast[i] beast_kinds[first_beast + i] restart
   next
 endsub

 sub wake_angler
   angler.x = 72 : angler_row = angler_lair
   if level > 0 then play angler prowl else stop angler
 endsub

 ; ---------------------------------------------------------------- Moving

 ; There is no time for all of them on every beat, so they take turns.
 sub animate_sea_life
   var turn = clock & 3
   call turn_beast(turn)
   animate beast[turn]
   if turn < clams then animate clam[turn] else animate angler
 endsub

 sub turn_beast(i)
   var column = (beast[i].x - left_edge) / 4, stroke = 1
   if column < beast_wests[first_beast + i] then beast[i].flipx = 0
   if column >= beast_easts[first_beast + i] then beast[i].flipx = 1
   if beast[i].animation = snapper then stroke = snapper_strokes[level]
   if beast[i].flipx then strokes[i] = -stroke else strokes[i] = stroke
 endsub

 sub chase
   if angler.animation <> prowl || !angler.playing then return
   ; It overshoots a little before it turns, so that it does not jitter.
   if angler.x + 8 < minnow.x then angler.flipx = 0
   if angler.x > minnow.x + 8 then angler.flipx = 1
   if angler.flipx then angler.x = angler.x - angler_paces[level] else angler.x = angler.x + angler_paces[level]
   if angler_row < depth then
     angler_row = angler_row + 1
   elseif angler_row > angler_ceiling then
     angler_row = angler_row - 1
   endif
 endsub

 ; Pixels for each move, in each level.
 data snapper_strokes
 1, 2, 2, 3
end

 data angler_paces
 0, 1, 1, 2
end

 ; ---------------------------------------------------------------- Meeting Minnow

 sub meet_sea_life
   select clock & 3
   case 0, 2 : call chase : call meet_beasts
   case 1 : call meet_clams
   case 3 : call meet_angler
   endselect
 endsub

 ; A quick test, which spares `hits` and `touches` all but one of an array.
 ; The sum wraps round, so one comparison does for above and below.
 function is_level_with(at_y)
   return at_y - minnow.y + reach < 2 * reach
 end

 sub meet_beasts
   var i
   for i = 0 to beasts - 1
     if is_level_with(beast[i].y) then
       if minnow.thrust && beast[i].animation = snapper then
         if hits(minnow, beast[i]) then play beast[i] burst : score = score + points_per_snapper
       elseif hits(beast[i], minnow) then
         wrecked = 1
       endif
     endif
   next
 endsub

 sub meet_clams
   var i
   for i = 0 to clams - 1
     if is_level_with(clam[i].y) && clam[i].open && touches(minnow, clam[i]) then
       play clam[i] emptied : play chime
       pearls = pearls + 1 : score = score + points_per_pearl
       call announce_pearl
     endif
   next
 endsub

 sub meet_angler
   if angler.animation <> prowl then return
   if minnow.thrust then
     if hits(minnow, angler) then play angler dazed : play thud
   elseif hits(angler, minnow) then
     wrecked = 1
   endif
 endsub
