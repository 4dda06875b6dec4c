; The multisprite kernel's RAM. The names and addresses are batari Basic's, since programs and
; their assembly rely on both. Arrays hold one byte for each virtual sprite, player1 first.

; Horizontal positions
missile0x        = $80
missile1x        = $81
ballx            = $82
player0x         = $84
player1x         = $85
player2x         = $86
player3x         = $87
player4x         = $88
player5x         = $89
NewSpriteX       = player1x

; Vertical positions, counted upwards in pairs of scanlines
missile0y        = $8A
missile1y        = $8B
bally            = $8C
player0y         = $8D
player1y         = $8E
player2y         = $8F
player3y         = $90
player4y         = $91
player5y         = $92
objecty          = missile0y
NewSpriteY       = player1y

; Virtual sprites' copies and sizes (bit 3 reflects), and colours
_NUSIZ1          = $93
NUSIZ2           = $94
NUSIZ3           = $95
NUSIZ4           = $96
NUSIZ5           = $97
NewNUSIZ         = _NUSIZ1
_COLUP1          = $98
COLUP2           = $99
COLUP3           = $9A
COLUP4           = $9B
COLUP5           = $9C
NewCOLUP1        = _COLUP1

; Pictures, bottom row first. A height is the number of rows plus one.
player0pointerlo = $A2
player0pointerhi = $A3
player0pointer   = player0pointerlo
player1pointerlo = $A6
player2pointerlo = $A7
player3pointerlo = $A8
player4pointerlo = $A9
player5pointerlo = $AA
player1pointerhi = $AB
player2pointerhi = $AC
player3pointerhi = $AD
player4pointerhi = $AE
player5pointerhi = $AF
player0height    = $B0
player1height    = $B1
player2height    = $B2
player3height    = $B3
player4height    = $B4
player5height    = $B5
spriteheight     = player1height

; The playfield: two columns of bytes in ROM, bottom row first
PF1pointer       = $BB
PF2pointer       = $BD
playfield        = PF1pointer
playfieldpos     = $C3
pfheight         = $C4

; Four bytes that the score bars and the minikernels share
aux3             = $BF
aux4             = $C0
aux5             = $C1
aux6             = $C2
statusbarlength  = aux3
lifecolor        = aux4
pfscorecolor     = aux4
lifepointer      = aux5
pfscore1         = aux5
lives            = aux6
pfscore2         = aux6

; Scratch bytes. drawscreen overwrites the first six; bank switching uses temp7.
temp1            = $CB
temp2            = $CC
temp3            = $CD
temp4            = $CE
temp5            = $CF
temp6            = $D0
temp7            = $D1

scorepointers    = $C5
score            = $D2
scorecolor       = $D5
rand             = $D6

; The lasting order of the virtual sprites, lowest on screen first, and the ones shown this frame
spritesort       = $F1
spritesort2      = $F2
spritesort3      = $F3
spritesort4      = $F4
spritesort5      = $F5
SpriteGfxIndex   = $9D
SpriteIndex      = $83

; Working bytes while a picture is drawn, under the names that replacement kernels use
P0Bottom         = $A4
P1Bottom         = $A5
PF1temp1         = $B6
PF1temp2         = $B7
PF2temp1         = $B8
PF2temp2         = $B9
pfpixelheight    = $BA
P1display        = temp2
RepoLine         = temp4
P0Top            = temp5

; The deepest bytes of the stack, which display code may borrow
stack1           = $F6
stack2           = $F7
stack3           = $F8
stack4           = $F9

; The program's variables
a                = $D7
b                = $D8
c                = $D9
d                = $DA
e                = $DB
f                = $DC
g                = $DD
h                = $DE
i                = $DF
j                = $E0
k                = $E1
l                = $E2
m                = $E3
n                = $E4
o                = $E5
p                = $E6
q                = $E7
r                = $E8
s                = $E9
t                = $EA
u                = $EB
v                = $EC
w                = $ED
x                = $EE
y                = $EF
z                = $F0
    include "kernel_capitals.h"
