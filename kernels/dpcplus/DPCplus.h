; Names for the registers of the DPC+ cartridge, which cover $1000-$107F of every bank.
;
; The chip has 4K of display RAM, which the 6502 reaches only through sixteen fetchers: pointers
; that move on by themselves each time that they are used.

; Reads.
RANDOM0NEXT   = $1000 ; steps the 32-bit generator and gives its low byte
RANDOM0PRIOR  = $1001 ; steps it back
RANDOM1       = $1002 ; its other bytes, without a step
RANDOM2       = $1003
RANDOM3       = $1004
AMPLITUDE     = $1005 ; the sum of the three voices, for AUDV0

; The byte under a fetcher, which then moves on by one.
DF0DATA       = $1008
DF1DATA       = $1009
DF2DATA       = $100A
DF3DATA       = $100B
DF4DATA       = $100C
DF5DATA       = $100D
DF6DATA       = $100E
DF7DATA       = $100F

; The same, but 0 outside the fetcher's window.
DF0DATAW      = $1010
DF1DATAW      = $1011
DF2DATAW      = $1012
DF3DATAW      = $1013
DF4DATAW      = $1014
DF5DATAW      = $1015
DF6DATAW      = $1016
DF7DATAW      = $1017

; The byte under a fractional fetcher, which then moves on by DFxFRACINC/256.
DF0FRACDATA   = $1018
DF1FRACDATA   = $1019
DF2FRACDATA   = $101A
DF3FRACDATA   = $101B
DF4FRACDATA   = $101C
DF5FRACDATA   = $101D
DF6FRACDATA   = $101E
DF7FRACDATA   = $101F

; $FF while the fetcher's low byte is above DFxTOP and below DFxBOT, else 0.
DF0FLAG       = $1020
DF1FLAG       = $1021
DF2FLAG       = $1022
DF3FLAG       = $1023

; Writes. Whether DFxFRACLOW also clears the fraction depends on the cartridge's driver.
DF0FRACLOW    = $1028
DF1FRACLOW    = $1029
DF2FRACLOW    = $102A
DF3FRACLOW    = $102B
DF4FRACLOW    = $102C
DF5FRACLOW    = $102D
DF6FRACLOW    = $102E
DF7FRACLOW    = $102F

DF0FRACHI     = $1030
DF1FRACHI     = $1031
DF2FRACHI     = $1032
DF3FRACHI     = $1033
DF4FRACHI     = $1034
DF5FRACHI     = $1035
DF6FRACHI     = $1036
DF7FRACHI     = $1037

; The step of a fractional fetcher. Writing it clears the fraction.
DF0FRACINC    = $1038
DF1FRACINC    = $1039
DF2FRACINC    = $103A
DF3FRACINC    = $103B
DF4FRACINC    = $103C
DF5FRACINC    = $103D
DF6FRACINC    = $103E
DF7FRACINC    = $103F

; The bounds of a fetcher's window.
DF0TOP        = $1040
DF1TOP        = $1041
DF2TOP        = $1042
DF3TOP        = $1043
DF4TOP        = $1044
DF5TOP        = $1045
DF6TOP        = $1046
DF7TOP        = $1047

DF0BOT        = $1048
DF1BOT        = $1049
DF2BOT        = $104A
DF3BOT        = $104B
DF4BOT        = $104C
DF5BOT        = $104D
DF6BOT        = $104E
DF7BOT        = $104F

; The low byte of a fetcher's address.
DF0LOW        = $1050
DF1LOW        = $1051
DF2LOW        = $1052
DF3LOW        = $1053
DF4LOW        = $1054
DF5LOW        = $1055
DF6LOW        = $1056
DF7LOW        = $1057

FASTFETCH     = $1058 ; 0 makes `lda #<REGISTER` read that register, in two cycles
PARAMETER     = $1059 ; takes the next argument for CALLFUNCTION
CALLFUNCTION  = $105A ; 1 copies from ROM, 2 fills, 254 and 255 run the ARM code

; A voice's waveform: its address in display RAM divided by 32.
WAVEFORM0     = $105D
WAVEFORM1     = $105E
WAVEFORM2     = $105F

; Moves a fetcher back by one and stores there.
DF0PUSH       = $1060
DF1PUSH       = $1061
DF2PUSH       = $1062
DF3PUSH       = $1063
DF4PUSH       = $1064
DF5PUSH       = $1065
DF6PUSH       = $1066
DF7PUSH       = $1067

; The high four bits of a fetcher's address.
DF0HI         = $1068
DF1HI         = $1069
DF2HI         = $106A
DF3HI         = $106B
DF4HI         = $106C
DF5HI         = $106D
DF6HI         = $106E
DF7HI         = $106F

; Restarts the random generator, or sets one of its bytes.
RRESET        = $1070
RWRITE0       = $1071
RWRITE1       = $1072
RWRITE2       = $1073
RWRITE3       = $1074

; A voice's pitch: an entry of the frequency table.
NOTE0         = $1075
NOTE1         = $1076
NOTE2         = $1077

; Stores under a fetcher, which then moves on by one.
DF0WRITE      = $1078
DF1WRITE      = $1079
DF2WRITE      = $107A
DF3WRITE      = $107B
DF4WRITE      = $107C
DF5WRITE      = $107D
DF6WRITE      = $107E
DF7WRITE      = $107F
