# A font in RAM at 3000h. With I odd, the inverse codes have 64 glyphs of their own.
# Line 1 holds this code, from 16514:
#           ld hl,1E00h
#           ld de,3000h
#           ld bc,512
#           ldir
#           ld hl,1FFFh
#   upper:  ld a,(hl)           ; the second half: the font backwards
#           cpl
#           ld (de),a
#           dec hl
#           inc de
#           bit 2,d
#           jr z,upper
#           ret
#   font:   ld a,30h
#           ld i,a
#           ret
1 REM \21\00\1E\11\00\30\01\00\02\ED\B0\21\FF\1F\7E\2F\12\2B\13\CB\52\28\F7\C9\3E\30\ED\47\C9
10 RAND USR 16514
20 FOR I=0 TO 7
30 POKE 12288+8*CODE "*"+I,2**I+2**(7-I)
40 NEXT I
50 FOR I=0 TO 63
60 PRINT AT INT (I/32),I-32*INT (I/32);CHR$ I;AT INT (I/32)+3,I-32*INT (I/32);CHR$ (I+128)
70 NEXT I
80 RAND USR 16538
90 INPUT I
100 POKE 16538+1,I
110 GOTO 80
