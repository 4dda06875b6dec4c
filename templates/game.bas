 ; Walk with the joystick and pick up coins. Five of them win.
@standard
 set kernel_options playercolors player1colors pfcolors
@multisprite
 set kernel multisprite
@dpc+
 set kernel DPC+

 ; The kernel fills bank 1.
 goto start bank2
 bank 2
@all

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
@standard dpc+
 ..XXXX.. $1C
@multisprite
 ..XXXX..
@standard multisprite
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
@dpc+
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
@all
end

 animation spin of gold speed 8 loop bounce
 0-2
end

 actor hero on player0
 actor coin on player1

start
@multisprite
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
@standard dpc+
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
@standard multisprite
 scorecolor = $1C
@multisprite
 _COLUP1 = $1C
@dpc+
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
@all
 score = 0 : coins = 0
@standard multisprite
 player0x = 40 : player0y = 50
@dpc+
 player0x = 40 : player0y = 80
@all
 play coin spin
 gosub place_coin

main
 if joy0left && player0x > 22 then player0x = player0x - 1 : hero.flipx = 1
 if joy0right && player0x < 131 then player0x = player0x + 1 : hero.flipx = 0
@standard
 if joy0up && player0y > 20 then player0y = player0y - 1
 if joy0down && player0y < 80 then player0y = player0y + 1
@multisprite
 ; In this kernel, y runs upwards.
 if joy0up && player0y < 84 then player0y = player0y + 1
 if joy0down && player0y > 24 then player0y = player0y - 1
@dpc+
 if joy0up && player0y > 16 then player0y = player0y - 2
 if joy0down && player0y < 136 then player0y = player0y + 2
@all

 ; `play` does nothing if that animation is playing already.
 if joy0left || joy0right then play hero walk : goto draw
 if joy0up || joy0down then play hero walk else play hero stand

draw
 AUDC0 = 4 : AUDF0 = 11 : AUDV0 = chime
 if chime > 0 then chime = chime - 1
@standard multisprite
 if coins = coins_to_win then COLUBK = $C2 else COLUBK = $00
@standard
 COLUPF = $88
@multisprite
 COLUP0 = $CA : COLUPF = $86
@dpc+
 ; These make each row of the playfield, and of its colours, 16 lines tall.
 DF0FRACINC = 16 : DF1FRACINC = 16 : DF2FRACINC = 16 : DF3FRACINC = 16
 DF4FRACINC = 32 : DF6FRACINC = 0
@all
 animate
 drawscreen
 if collision(player0,player1) then gosub pick_up
 if switchreset then goto start
 goto main

pick_up
 coins = coins + 1 : score = score + 10 : chime = 12
place_coin
@standard multisprite
 if coins = coins_to_win then player1y = 200 : return
@dpc+
 if coins = coins_to_win then goto win
@all
 player1x = coin_x[coins] : player1y = coin_y[coins]
 return

@dpc+
win
 player1y = 200
 bkcolors:
 $C2
end
 return

@all
 data coin_x
@standard dpc+
 100, 40, 116, 30, 80
@multisprite
 108, 48, 124, 38, 88
@all
end
 data coin_y
@standard
 46, 26, 72, 34, 64
@multisprite
 46, 74, 24, 64, 32
@dpc+
 84, 30, 130, 50, 110
@all
end
