 var hp[3] = 9
 sub hurt(who, amount)
   var left = hp[who], marks[2]
   if left < amount then exit sub
   hp[who] = clamp(left - amount, clamp(a, 9))
 endsub
 function clamp(v, top) as byte
   if v > top then return top
   return v
 end function
main
 call hurt(2, clamp(b, 3))
 drawscreen
 goto main
