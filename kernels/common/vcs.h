; Names for the TIA and RIOT registers. Including this twice is harmless.
;
; Some cartridges switch banks on the addresses below $40. For them, define TIA_BASE_ADDRESS as $40 before this file;
; or define TIA_BASE_READ_ADDRESS or TIA_BASE_WRITE_ADDRESS to move one half only.
; With BATARI_HEADERS defined, the rarer names are those that batari Basic programs have.

    ifconst BATARI_HEADERS
VERSION_VCS = 105
    else
VERSION_VCS = 107
    endif

    ifnconst TIA_BASE_ADDRESS
TIA_BASE_ADDRESS = 0
    endif
    ifnconst TIA_BASE_WRITE_ADDRESS
TIA_BASE_WRITE_ADDRESS = TIA_BASE_ADDRESS
    endif
    ifnconst TIA_BASE_READ_ADDRESS
TIA_BASE_READ_ADDRESS = TIA_BASE_ADDRESS
    endif

; TIA, written
VSYNC    = TIA_BASE_WRITE_ADDRESS + $00  ; bit 1 starts the vertical sync
VBLANK   = TIA_BASE_WRITE_ADDRESS + $01  ; bit 1 blanks the beam, 6 latches the triggers, 7 grounds the paddles
WSYNC    = TIA_BASE_WRITE_ADDRESS + $02  ; strobe: halts the CPU until the next scanline
RSYNC    = TIA_BASE_WRITE_ADDRESS + $03  ; strobe: restarts the scanline
NUSIZ0   = TIA_BASE_WRITE_ADDRESS + $04  ; copies and width of player 0 and missile 0
NUSIZ1   = TIA_BASE_WRITE_ADDRESS + $05
COLUP0   = TIA_BASE_WRITE_ADDRESS + $06  ; colour of player 0 and missile 0
COLUP1   = TIA_BASE_WRITE_ADDRESS + $07
COLUPF   = TIA_BASE_WRITE_ADDRESS + $08  ; colour of the playfield and the ball
COLUBK   = TIA_BASE_WRITE_ADDRESS + $09  ; colour of the background
CTRLPF   = TIA_BASE_WRITE_ADDRESS + $0A  ; playfield mirror, score colours and priority; ball width
REFP0    = TIA_BASE_WRITE_ADDRESS + $0B  ; bit 3 mirrors player 0
REFP1    = TIA_BASE_WRITE_ADDRESS + $0C
PF0      = TIA_BASE_WRITE_ADDRESS + $0D  ; playfield blocks 0-3, from bit 4 up
PF1      = TIA_BASE_WRITE_ADDRESS + $0E  ; blocks 4-11, from bit 7 down
PF2      = TIA_BASE_WRITE_ADDRESS + $0F  ; blocks 12-19, from bit 0 up
RESP0    = TIA_BASE_WRITE_ADDRESS + $10  ; strobes: put an object where the beam is
RESP1    = TIA_BASE_WRITE_ADDRESS + $11
RESM0    = TIA_BASE_WRITE_ADDRESS + $12
RESM1    = TIA_BASE_WRITE_ADDRESS + $13
RESBL    = TIA_BASE_WRITE_ADDRESS + $14
AUDC0    = TIA_BASE_WRITE_ADDRESS + $15  ; waveform, 0-15
AUDC1    = TIA_BASE_WRITE_ADDRESS + $16
AUDF0    = TIA_BASE_WRITE_ADDRESS + $17  ; frequency divider, 0-31
AUDF1    = TIA_BASE_WRITE_ADDRESS + $18
AUDV0    = TIA_BASE_WRITE_ADDRESS + $19  ; volume, 0-15
AUDV1    = TIA_BASE_WRITE_ADDRESS + $1A
GRP0     = TIA_BASE_WRITE_ADDRESS + $1B  ; a player's eight pixels
GRP1     = TIA_BASE_WRITE_ADDRESS + $1C
ENAM0    = TIA_BASE_WRITE_ADDRESS + $1D  ; bit 1 shows a missile or the ball
ENAM1    = TIA_BASE_WRITE_ADDRESS + $1E
ENABL    = TIA_BASE_WRITE_ADDRESS + $1F
HMP0     = TIA_BASE_WRITE_ADDRESS + $20  ; bits 4-7: how far left HMOVE takes an object, -8 to 7
HMP1     = TIA_BASE_WRITE_ADDRESS + $21
HMM0     = TIA_BASE_WRITE_ADDRESS + $22
HMM1     = TIA_BASE_WRITE_ADDRESS + $23
HMBL     = TIA_BASE_WRITE_ADDRESS + $24
VDELP0   = TIA_BASE_WRITE_ADDRESS + $25  ; bit 0 delays an object's picture until a GRP write
VDELP1   = TIA_BASE_WRITE_ADDRESS + $26
VDELBL   = TIA_BASE_WRITE_ADDRESS + $27
RESMP0   = TIA_BASE_WRITE_ADDRESS + $28  ; bit 1 hides a missile and ties it to its player
RESMP1   = TIA_BASE_WRITE_ADDRESS + $29
HMOVE    = TIA_BASE_WRITE_ADDRESS + $2A  ; strobe: moves all five objects
HMCLR    = TIA_BASE_WRITE_ADDRESS + $2B  ; strobe: zeroes the five motions
CXCLR    = TIA_BASE_WRITE_ADDRESS + $2C  ; strobe: forgets all collisions

; TIA, read
CXM0P    = TIA_BASE_READ_ADDRESS + $00  ; missile 0 with player 1 (bit 7) and player 0 (bit 6)
CXM1P    = TIA_BASE_READ_ADDRESS + $01  ; missile 1 with player 0 and player 1
CXP0FB   = TIA_BASE_READ_ADDRESS + $02  ; player 0 with the playfield and the ball
CXP1FB   = TIA_BASE_READ_ADDRESS + $03
CXM0FB   = TIA_BASE_READ_ADDRESS + $04
CXM1FB   = TIA_BASE_READ_ADDRESS + $05
CXBLPF   = TIA_BASE_READ_ADDRESS + $06  ; the ball with the playfield
CXPPMM   = TIA_BASE_READ_ADDRESS + $07  ; the players with each other, and the missiles
INPT0    = TIA_BASE_READ_ADDRESS + $08  ; bit 7: a paddle's capacitor has charged
INPT1    = TIA_BASE_READ_ADDRESS + $09
INPT2    = TIA_BASE_READ_ADDRESS + $0A
INPT3    = TIA_BASE_READ_ADDRESS + $0B
INPT4    = TIA_BASE_READ_ADDRESS + $0C  ; bit 7 is 0 while a trigger is pressed
INPT5    = TIA_BASE_READ_ADDRESS + $0D

; RIOT
SWCHA    = $280  ; joysticks; a bit is 0 while it is pushed
SWACNT   = $281  ; which bits of SWCHA are outputs
SWCHB    = $282  ; the console's switches
SWBCNT   = $283  ; which bits of SWCHB are outputs
INTIM    = $284  ; the timer's count
TIMINT   = $285  ; bit 7: the timer has run out
TIM1T    = $294  ; start the timer, counting down every cycle,
TIM8T    = $295  ; every 8,
TIM64T   = $296  ; every 64
T1024T   = $297  ; or every 1024

    ifconst BATARI_HEADERS
INPT6    = TIA_BASE_READ_ADDRESS + $0E  ; these seven name no further hardware
INPT7    = TIA_BASE_READ_ADDRESS + $0F
SWCHA2   = $286
JOY0_DIR = $290
JOY1_DIR = $291
JOY2_DIR = $292
JOY3_DIR = $293
    else
TIM1I    = $29C  ; start the timer with its interrupt on
TIM8I    = $29D
TIM64I   = $29E
T1024I   = $29F
    endif

; Sources expect to start in the unnamed segment, so that a bare `seg` brings them back to it.
    ifnconst .
    seg
    endif
