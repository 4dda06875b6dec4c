 var lives = 3, fuse = 40

 sub hurt(amount)
   lives = lives - amount
   player0x = 20
 endsub

start
 lives = 3 : player0x = 20
main
 if joy0right then player0x = player0x + 1
 fuse = fuse - 1
 if fuse = 0 then fuse = 40 : gosub blast
 if player0x > 69 then call hurt(1)
 if lives = 0 then goto start
 drawscreen
 goto main

blast
 if player0x > 40 then call hurt(2)
 return
