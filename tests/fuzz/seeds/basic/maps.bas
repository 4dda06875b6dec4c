 var across as signed, down as word
 map cave
 XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
 X.......XX.........................X
 X..................XXXX............X
end
 playfield cave
main
 if !cave(across + 3, down + 1) && across < cave.width then across = across + 1
 playfield cave at across, down
 drawscreen
 goto main
