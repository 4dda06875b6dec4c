; Where a DPC+ program keeps things: the console's RAM, then the cartridge's display RAM.
;
; Programs alias these bytes and index from one to the next, so every address is batari Basic's.

    include "DPCplus.h"
    include "dpc_sounds.h"

player0x         = $80
temp7            = $81 ; lost in drawscreen, like temp1-temp6
topP1x           = temp7
missile0x        = $82
missile1x        = $83
ballx            = $84

; What the last drawscreen showed.
SpriteGfxIndex   = $85 ; nine bytes: the virtual sprites from the top down, player1 being 0
spritedisplay    = $8E ; how many of them count, less one
player0xcoll     = $8F ; player0x

player1x         = $90
player2x         = $91
player3x         = $92
player4x         = $93
player5x         = $94
player6x         = $95
player7x         = $96
player8x         = $97
player9x         = $98
NewSpriteX       = player1x

player0y         = $99
player1y         = $9A
player2y         = $9B
player3y         = $9C
player4y         = $9D
player5y         = $9E
player6y         = $9F
player7y         = $A0
player8y         = $A1
player9y         = $A2
NewSpriteY       = player1y

player0color     = $A3 ; two bytes: a pointer to its row colours

player0height    = $A5
player1height    = $A6
player2height    = $A7
player3height    = $A8
player4height    = $A9
player5height    = $AA
player6height    = $AB
player7height    = $AC
player8height    = $AD
player9height    = $AE

_NUSIZ1          = $AF
NUSIZ2           = $B0
NUSIZ3           = $B1
NUSIZ4           = $B2
NUSIZ5           = $B3
NUSIZ6           = $B4
NUSIZ7           = $B5
NUSIZ8           = $B6
NUSIZ9           = $B7

score            = $B8 ; three BCD bytes, highest first
COLUM0           = $BB
COLUM1           = $BC
player0pointerlo = $BD
player0pointerhi = $BE
missile0y        = $BF
missile1y        = $C0
bally            = $C1
missile0height   = $C2
missile1height   = $C3
ballheight       = $C4

; For the score bars or a minikernel.
statusbarlength  = $C5
lifecolor        = $C6
lifepointer      = $C8
lives            = $C9
pfscorecolor     = lifecolor
pfscore1         = lifepointer
pfscore2         = lives
aux3             = $C5
aux4             = $C7
aux5             = $C8
aux6             = $C9

playfieldpos     = $CA

temp1            = $CB
temp2            = $CC
temp3            = $CD
temp4            = $CE
temp5            = $CF
temp6            = $D0

a                = $D1
b                = $D2
c                = $D3
d                = $D4
e                = $D5
f                = $D6
g                = $D7
h                = $D8
i                = $D9
j                = $DA
k                = $DB
l                = $DC
m                = $DD
n                = $DE
o                = $DF
p                = $E0
q                = $E1
r                = $E2
s                = $E3
t                = $E4
u                = $E5
v                = $E6
w                = $E7
x                = $E8
y                = $E9
z                = $EA
    include "kernel_capitals.h"

scorecolor       = $EB

var0             = $EC
var1             = $ED
var2             = $EE
var3             = $EF
var4             = $F0
var5             = $F1
var6             = $F2
var7             = $F3
var8             = $F4

; The deep end of the stack.
stack1           = $F6
stack2           = $F7
stack3           = $F8
stack4           = $F9

rand             = RANDOM0NEXT

; The console RAM that the ARM helper is given a copy of.
RAMcopybegin     = SpriteGfxIndex
RAMcopylength    = missile0y - RAMcopybegin

; Display RAM, at the addresses that the graphics bank is assembled for. A fetcher takes the low
; twelve bits. kernels/dpcplus/helper/display_ram.h has the same map.
FETCHER_BEGIN    = $D1A4
C_function       = FETCHER_BEGIN       ; a command for the helper, and three arguments
CcodeData        = C_function + 4      ; the copy of console RAM
playerpointers   = CcodeData + RAMcopylength ; shapes of players 1-9, then from +18 their colours
P1GFX            = $D208               ; what the sprites show on each scanline
P1COLOR          = $D2C4
wg_script_low    = $D380               ; the code that draws each pair of scanlines
wg_script_high   = $D3E4
P0GFX            = $D448
P0COLOR          = $D548
PF1L             = $D608               ; the playfield's columns, left to right
PF2L             = $D708
PF1R             = $D808
PF2R             = $D908
PFCOLS           = $DA08
wg_increments    = $DB08               ; copies of DF0FRACINC-DF4FRACINC and DF6FRACINC
wg_placements    = $DB0E               ; the first virtual sprite's x, then the five objects' places
wg_script_arguments = $DB14
wg_map_place     = $DB2D               ; a map's column and row, two bytes each
scoredata        = $DB45               ; the score's row colours
wg_score_shapes  = scoredata + 8
BKCOLS           = $DBA5
STACKbegin       = $DCA5
USERSTACK        = $DDA5               ; `push` works down from here; what is above is free
