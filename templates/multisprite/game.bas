 ; Walk with the joystick and pick up coins. Five of them win.
 set kernel multisprite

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
 ..XXXX..
 .XX..XX.
 XX.XXXXX
 XX.XXXXX
 .XXXXXX.
 ..XXXX..

 ...XX...
 ..XXXX..
 ..X.XX..
 ..X.XX..
 ..XXXX..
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
 ; This kernel mirrors the left half of the playfield.
 playfield:
 XXXXXXXXXXXXXXXX
 X...............
 X...............
 X...............
 X...............
 X...............
 X...............
 X...............
 X...............
 X...............
 XXXXXXXXXXXXXXXX
end
 pfheight = 7
 scorecolor = $1C
 _COLUP1 = $1C
 score = 0 : coins = 0
 player0x = 40 : player0y = 50
 play coin spin
 gosub place_coin

main
 if joy0left && player0x > 22 then player0x = player0x - 1 : hero.flipx = 1
 if joy0right && player0x < 131 then player0x = player0x + 1 : hero.flipx = 0
 ; In this kernel, y runs upwards.
 if joy0up && player0y < 84 then player0y = player0y + 1
 if joy0down && player0y > 24 then player0y = player0y - 1

 ; `play` does nothing if that animation is playing already.
 if joy0left || joy0right then play hero walk : goto draw
 if joy0up || joy0down then play hero walk else play hero stand

draw
 AUDC0 = 4 : AUDF0 = 11 : AUDV0 = chime
 if chime > 0 then chime = chime - 1
 if coins = coins_to_win then COLUBK = $C2 else COLUBK = $00
 COLUP0 = $CA : COLUPF = $86
 animate
 drawscreen
 if collision(player0,player1) then gosub pick_up
 if switchreset then goto start
 goto main

pick_up
 coins = coins + 1 : score = score + 10 : chime = 12
place_coin
 if coins = coins_to_win then player1y = 200 : return
 player1x = coin_x[coins] : player1y = coin_y[coins]
 return

 data coin_x
 108, 48, 124, 38, 88
end
 data coin_y
 46, 74, 24, 64, 32
end
