 ; Walk with the joystick and pick up coins. Five of them win.
 set kernel DPC+

 ; The kernel fills bank 1.
 goto start bank2
 bank 2

 const coins_to_win = 5
 dim coins = a
 dim chime = b

 ; The hero's art is a PNG of four pictures. Any paint program can change it.
 sheet figure "hero.png" rows 1 cols 4

 animation stand of figure
 0
end
 animation walk of figure speed 5 loop bounce
 1-3
end

 ; Art can be text too. A blank line starts the next picture.
 sheet gold
 ..XXXX.. $1C
 ..XXXX..
 .XX..XX.
 .XX..XX.
 XX.XXXXX
 XX.XXXXX
 XX.XXXXX
 XX.XXXXX
 .XXXXXX.
 .XXXXXX.
 ..XXXX..
 ..XXXX..

 ...XX...
 ...XX...
 ..XXXX..
 ..XXXX..
 ..X.XX..
 ..X.XX..
 ..X.XX..
 ..X.XX..
 ..XXXX..
 ..XXXX..
 ...XX...
 ...XX...

 ...XX...
 ...XX...
 ...XX...
 ...XX...
 ...XX...
 ...XX...
 ...XX...
 ...XX...
 ...XX...
 ...XX...
 ...XX...
 ...XX...
end

 animation spin of gold speed 8 loop bounce
 0-2
end

 actor hero on player0
 actor coin on player1

start
 playfield:
 XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
 X..............................X
 X..............................X
 X..............................X
 X..............................X
 X..............................X
 X..............................X
 X..............................X
 X..............................X
 X..............................X
 XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX
end
 pfcolors:
 $88
 $88
 $88
 $86
 $86
 $86
 $84
 $84
 $84
 $82
 $82
end
 bkcolors:
 $00
end
 scorecolors:
 $1E
 $1E
 $1E
 $1E
 $1A
 $1A
 $1A
 $1A
end
 score = 0 : coins = 0
 player0x = 40 : player0y = 80
 play coin spin
 gosub place_coin

main
 if joy0left && player0x > 22 then player0x = player0x - 1 : hero.flipx = 1
 if joy0right && player0x < 131 then player0x = player0x + 1 : hero.flipx = 0
 if joy0up && player0y > 16 then player0y = player0y - 2
 if joy0down && player0y < 136 then player0y = player0y + 2

 ; `play` does nothing if that animation is playing already.
 if joy0left || joy0right then play hero walk : goto draw
 if joy0up || joy0down then play hero walk else play hero stand

draw
 AUDC0 = 4 : AUDF0 = 11 : AUDV0 = chime
 if chime > 0 then chime = chime - 1
 ; These make each row of the playfield, and of its colours, 16 lines tall.
 DF0FRACINC = 16 : DF1FRACINC = 16 : DF2FRACINC = 16 : DF3FRACINC = 16
 DF4FRACINC = 32 : DF6FRACINC = 0
 animate
 drawscreen
 if collision(player0,player1) then gosub pick_up
 if switchreset then goto start
 goto main

pick_up
 coins = coins + 1 : score = score + 10 : chime = 12
place_coin
 if coins = coins_to_win then goto win
 player1x = coin_x[coins] : player1y = coin_y[coins]
 return

win
 player1y = 200
 bkcolors:
 $C2
end
 return

 data coin_x
 100, 40, 116, 30, 80
end
 data coin_y
 84, 30, 130, 50, 110
end
