 const debug = 0
 var hp[4] = {1, 2, 3, 4}, seen[11] as bit, alive as bit = 1
 var dx as signed, gold as word, pace as 8.8 = 1.5
 do
   select a & 7
   case 0
     while b < 3 : b = b + 1 : wend
   case 1, 3 to 5, is > 6
     for x = 0 to hp_length - 1
       if hp[x] = 0 then exit for
     next
   case else
     seen[a] = alive
   end select
   if debug then
     c = costs[a]
   elseif joy0fire then
     exit do
   else
     c = 2
   endif
   drawscreen
 loop until switchreset
 reboot
 data costs
 1, 2, 3
end
