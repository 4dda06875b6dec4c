 ; Each sheet is a strip of pictures, which face right. A row has one colour.
 ; A `box` is where a step hurts: x, y, width and height, in the picture's pixels.
 ; A `speed` is in ticks. Minnow ticks on every beat, and the sea life on every fourth.

 const clams = 3
 const beasts = 4

 ; player0 has the console's first sprite to itself, so Minnow never flickers.
 actor minnow on player0 scale 2
 actor clam[clams] on player1-3
 actor beast[beasts] on player4-7
 actor angler on player8 scale 2
 actor boat on player9 scale 2

 ; ---------------------------------------------------------------- Minnow

 sheet minnow_art "minnow.png" rows 1 cols 8

 animation cruise of minnow_art speed 2 loop bounce
 0-2
end

 ; The last step has no box, so ramming without a pause is not safe.
 animation ram of minnow_art speed 2 then cruise
 3 box 0,0,10,14 mark thrust sound whoosh
 4 box 0,0,10,14 mark thrust
 3 box 0,0,10,14 mark thrust
 4 box 0,0,10,14 mark thrust
 1 speed 5
end

 animation break_up of minnow_art speed 4
 5-6
 5-6
 7 speed 20
end

 sheet boat_art "boat.png" rows 1 cols 1

 animation moored of boat_art
 0
end

 ; ---------------------------------------------------------------- Clams

 sheet clam_art "clam.png" rows 1 cols 5

 animation gape of clam_art speed 2 loop
 0 speed 5
 1 speed 1
 2-3 mark open
 2-3 mark open
 2-3 mark open
 1 speed 1
end

 animation emptied of clam_art
 4
end

 ; ---------------------------------------------------------------- Enemies

 sheet snapper_art "snapper.png" rows 1 cols 5

 ; With its jaws open it reaches further.
 animation snapper of snapper_art loop
 0-1 box 2,3,5,8
 0-1 box 2,3,5,8
 2 box 2,2,8,10 speed 2
end

 animation burst of snapper_art
 3 sound bubbles
 4 speed 2
end

 sheet jelly_art "jelly.png" rows 1 cols 5

 ; Slip under it while its tentacles are drawn up.
 animation jelly of jelly_art loop
 0 box 1,3,6,6 speed 4
 1-2 box 1,2,6,8
 3-4 box 0,2,8,18
 3-4 box 0,2,8,18
 2-1 box 1,2,6,8
end

 sheet angler_art "angler.png" rows 1 cols 4

 animation prowl of angler_art loop bounce
 0-1 box 2,7,5,9
 2 box 2,6,6,12
end

 animation dazed of angler_art speed 24 then prowl
 3
end
