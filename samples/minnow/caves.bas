 ; A cave is a PNG of 32 by 256 pixels, with a block of playfield for each.
 ; Places in it are that PNG's columns and rows, so a paint program shows them.
 ; Its sky is blocks too, which is what keeps Minnow in the water.

 const levels = 4

 map lagoon "lagoon.png"
 map reef "reef.png"
 map grotto "grotto.png"
 map abyss "abyss.png"

 const left_edge = 16     ; the x of column 0; a column is 4 pixels wide
 const rows_in_view = 89  ; a row is 2 scanlines tall
 const lowest_camera = lagoon.height - rows_in_view
 const rows_above_minnow = 40
 const boat_row = 8
 const off_screen = 200

 var camera               ; the row at the top of the screen

 ; ---------------------------------------------------------------- Who lives where

 ; Each table has a line for each level.
 data clam_columns
 4, 26, 15
 25, 11, 26
 11, 26, 5
 4, 27, 26
end

 data clam_rows
 120, 158, 234
 122, 160, 234
 120, 158, 234
 120, 158, 234
end

 ; An animation's name is a number, so it can go in a table.
 data beast_kinds
 snapper, jelly, snapper, jelly
 snapper, jelly, snapper, jelly
 jelly, snapper, jelly, snapper
 snapper, jelly, jelly, snapper
end

 data beast_rows
 78, 108, 150, 186
 76, 110, 190, 220
 70, 150, 184, 226
 76, 108, 184, 226
end

 ; A beast swims to and fro between these two columns.
 data beast_wests
 5, 8, 5, 4
 5, 4, 5, 4
 4, 5, 4, 5
 6, 4, 4, 6
end

 data beast_easts
 25, 26, 22, 26
 25, 22, 25, 24
 26, 18, 26, 25
 24, 26, 26, 24
end

 ; ---------------------------------------------------------------- The picture

 sub scroll_cave
   ; The camera follows Minnow, but stops at the cave's ends.
   camera = depth
   if camera < rows_above_minnow then camera = 0 else camera = camera - rows_above_minnow
   if camera > lowest_camera then camera = lowest_camera

   select level
   case 0 : playfield lagoon at 0, camera rows rows_in_view
   case 1 : playfield reef at 0, camera rows rows_in_view
   case 2 : playfield grotto at 0, camera rows rows_in_view
   case 3 : playfield abyss at 0, camera rows rows_in_view
   endselect
 endsub

 sub place_cast
   var i
   minnow.y = screen_y(depth)
   boat.y = screen_y(boat_row)
   if angler.playing then angler.y = screen_y(angler_row) else angler.y = off_screen
   for i = 0 to clams - 1
     clam[i].y = screen_y(clam_rows[first_clam + i])
   next
   for i = 0 to beasts - 1
     if beast[i].playing then beast[i].y = screen_y(beast_rows[first_beast + i]) else beast[i].y = off_screen
     beast[i].x = beast[i].x + strokes[i]
   next
 endsub

 function screen_y(row)
   row = row - camera
   ; A byte wraps round, so 248 to 255 are the rows just above the screen.
   if row >= rows_in_view && row < 248 then return off_screen
   return row * 2
 end

 function screen_x(column)
   return column * 4 + left_edge
 end

 sub paint_water
   ; Two scanlines for each row of blocks and its colour, and 32 for each band of water.
   DF0FRACINC = 128 : DF1FRACINC = 128 : DF2FRACINC = 128 : DF3FRACINC = 128
   DF4FRACINC = 255 : DF6FRACINC = 16
   PF0 = $FF              ; solid rock on both sides
   pfscorecolor = $9C
   scorecolors:
   $0E
   $0E
   $1E
   $1E
   $1C
   $1C
   $2A
   $2A
end
   select level
   case 0
     bkcolors:
     $A4
     $A4
     $A2
     $A2
     $A0
     $A0
end
   case 1
     bkcolors:
     $92
     $92
     $92
     $90
     $90
     $90
end
   case 2
     bkcolors:
     $80
     $80
     $70
     $70
     $70
     $70
end
   case 3
     bkcolors:
     $A0
     $00
     $00
     $00
     $00
     $00
end
   endselect
 endsub
