; The standard kernel's RAM map. Every name and address is batari Basic's, because programs, minikernels and
; title screens rely on which bytes are neighbours and on which bytes share two names.

; Positions, in the order of the TIA's RESxx registers.
player0x = $80
player1x = $81
missile0x = $82
missile1x = $83
ballx = $84

objecty = $85
player0y = $85
player1y = $86
missile1y = $88
bally = $89
missile0y = $91

; A height is one less than the number of rows drawn.
missile1height = $87
player0height = $8E
player1height = $8F
missile0height = $90
ballheight = $92

player0pointer = $8A
player0pointerlo = player0pointer
player0pointerhi = player0pointer + 1
player1pointer = $8C
player1pointerlo = player1pointer
player1pointerhi = player1pointer + 1

; Kernel options that give up a missile take over its bytes.
player1color = missile1height           ; player1colors: a pointer
player0color = missile0height           ; playercolors: a pointer
player0colorstore = missile0x           ; playercolors: the colour of the row to come
currentpaddle = missile0height          ; readpaddle: which paddle, 0-3
paddle = missile0y                      ; readpaddle: its reading

score = $93                             ; three BCD bytes, highest first
scorepointers = $96                     ; the low byte of each digit's shape
scorecolor = $A3
rand = $A2

; Scratch bytes, lost at each drawscreen.
temp1 = $9C
temp2 = $9D
temp3 = $9E
temp4 = $9F
temp5 = $A0
temp6 = $A1
temp7 = $EE                             ; kept by the kernel

; The playfield's bytes, free for the program where the playfield is smaller or lives in the Superchip.
var0 = $A4
var1 = $A5
var2 = $A6
var3 = $A7
var4 = $A8
var5 = $A9
var6 = $AA
var7 = $AB
var8 = $AC
var9 = $AD
var10 = $AE
var11 = $AF
var12 = $B0
var13 = $B1
var14 = $B2
var15 = $B3
var16 = $B4
var17 = $B5
var18 = $B6
var19 = $B7
var20 = $B8
var21 = $B9
var22 = $BA
var23 = $BB
var24 = $BC
var25 = $BD
var26 = $BE
var27 = $BF
var28 = $C0
var29 = $C1
var30 = $C2
var31 = $C3
var32 = $C4
var33 = $C5
var34 = $C6
var35 = $C7
var36 = $C8
var37 = $C9
var38 = $CA
var39 = $CB
var40 = $CC
var41 = $CD
var42 = $CE
var43 = $CF
var44 = $D0
var45 = $D1
var46 = $D2
var47 = $D3

a = $D4
b = $D5
c = $D6
d = $D7
e = $D8
f = $D9
g = $DA
h = $DB
i = $DC
j = $DD
k = $DE
l = $DF
m = $E0
n = $E1
o = $E2
p = $E3
q = $E4
r = $E5
s = $E6
t = $E7
u = $E8
v = $E9
w = $EA
x = $EB
y = $EC
z = $ED
    include "kernel_capitals.h"

playfieldpos = $EF                      ; how much of the top row shows

; Six spare bytes, and the features that claim them.
aux1 = $F0
aux2 = $F1
aux3 = $F2
aux4 = $F3
aux5 = $F4
aux6 = $F5
pfcolortable = aux1                     ; a pointer
pfheighttable = aux1                    ; a pointer; with both options on, the table's address is fixed instead
lifepointer = aux3                      ; a pointer, whose high byte is `lives`
lives = aux4                            ; the count is in the top three bits
lifecolor = aux5
statusbarlength = aux6
pfscore1 = aux3
pfscore2 = aux4
pfscorecolor = aux5

; The far end of the stack, which the kernel borrows.
stack1 = $F6
stack2 = $F7
stack3 = $F8
stack4 = $F9

; A playfield row is four bytes, or two with pfhalfwidth. PF1L to PF2R are the registers that its quarters go
; to; $3F is no register, so a write there only takes its time.
    ifconst pfhalfwidth
pfwidth = 2
PF2L = PF2
PF1R = $3F
        ifconst pfcenter
pfadjust = 1
PF1L = $3F
PF2R = PF2
        else
pfadjust = 0
PF1L = PF1
PF2R = $3F
        endif
    else
pfwidth = 4
pfadjust = 0
PF1L = PF1
PF2L = PF2
PF1R = PF1
PF2R = PF2
    endif

    ifconst superchip
        include "superchip.h"
playfieldbase = $10D0
    else
playfieldbase = var0
    endif

; With pfres the playfield ends where the usual 48 bytes do, and grows downwards.
    ifconst pfres
playfield = playfieldbase + 48 - pfres * pfwidth
    else
playfield = playfieldbase
    endif
