 var best as word, dx as signed = -5
 sheet logo
 ..XXXX.. $1E
 .X....X. $44

 .XXXXXX.
end
 screen title color $80
 image logo c / 8
 gap 12
 text "PRESS FIRE" color c
 text "BEST ", best
 text score, dx
end
 COLUBK = 2
main
 c = c + 1
 if joy0fire then print "CAVE ", c color $1E else print score
 if switchreset then drawscreen title else drawscreen
 goto main
