 ; Minnow gathers speed and loses it again, slides along rock, and runs out of air.

 const surface = 21       ; her depth when she is afloat
 const west_limit = 18
 const east_limit = 126
 const cruising_speed = 2 ; pixels a beat
 const ramming_speed = 4

 ; Her hull, from her top left corner: in pixels across, and in rows down.
 const hull_left = 2
 const hull_right = 14
 const deck = 1
 const keel = 6

 const full_air = 8       ; notches on the bar
 const low_air = 2

 var depth                ; her row in the cave
 var speed                ; in the way that she faces
 var air, breath          ; notches left, and beats left of this notch
 var wrecked as bit

 sub launch
   minnow.x = 76 : minnow.flipx = 0 : depth = surface : speed = 0 : wrecked = 0
   play minnow cruise
   call fill_tank
   boat.x = 56 : play boat moored : animate boat
 endsub

 sub steer
   if fire_pressed then play minnow ram
   if minnow.thrust then
     speed = ramming_speed
   elseif joy0left || joy0right then
     minnow.flipx = joy0left
     if speed < cruising_speed then speed = speed + 1 else speed = cruising_speed
   elseif speed > 0 then
     speed = speed - 1
   endif

   ; Each direction is tried by itself, so rock in one does not stop the other.
   if speed > 0 then call move_across
   if joy0up || joy0down then call move_up_or_down
 endsub

 ; These two look at both corners of the edge that leads. pfread sees the window
 ; of the cave that is on screen, so its rows count from the camera.
 sub move_across
   var goal, column, row = depth - camera
   if minnow.flipx then
     goal = minnow.x - speed : column = (goal + hull_left - left_edge) / 4
   else
     goal = minnow.x + speed : column = (goal + hull_right - left_edge) / 4
   endif
   if goal < west_limit || goal > east_limit then return
   if !pfread(column, row + deck) && !pfread(column, row + keel) then minnow.x = goal
 endsub

 sub move_up_or_down
   var goal, row, column = (minnow.x + hull_left - left_edge) / 4
   if joy0up then goal = depth - 1 : row = goal + deck else goal = depth + 1 : row = goal + keel
   row = row - camera
   if !pfread(column, row) && !pfread(column + (hull_right - hull_left) / 4, row) then depth = goal
 endsub

 sub breathe
   if depth <= surface && pearls < clams then
     call fill_tank
     return
   endif
   breath = breath - 1
   if breath > 0 then return
   air = air - 1 : breath = beats_per_notch[level]
   pfscore2 = air_bar[air]
   if air <= low_air then pfscorecolor = $46 : play alarm
   if air = 0 then wrecked = 1
 endsub

 sub fill_tank
   air = full_air : breath = beats_per_notch[level]
   pfscore2 = air_bar[air] : pfscorecolor = $9C
 endsub

 data beats_per_notch
 180, 170, 160, 150
end

 data air_bar
 %00000000, %00000001, %00000011, %00000111, %00001111, %00011111, %00111111, %01111111, %11111111
end
