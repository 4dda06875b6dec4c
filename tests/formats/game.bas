 dim steps = a
 dim flags = b
 dim speed = c.d
 const far = 200
 player0:
 %11111111
 %10000001
end
 player0x = 40 : player0y = 40 : e = far : scorecolor = $0E
main
 if joy0right then player0x = player0x + 1 : steps = steps + 1
 if joy1fire then flags{3} = 1
 if switchbw then speed = speed + 0.5
 COLUP0 = $1E : COLUBK = $84
 drawscreen
 goto main
 inline spare.asm
