1 REM five digits, and a padded line number
10 CLEAR 39999: FOR a=40000 TO 40053: READ b: POKE a,b: NEXT a
20 RANDOMIZE USR 40000: PRINT
# 40000: ld a,2 : call 1601h : ld hl,40302 : ld e,32 : call 40043
900 DATA 62,2,205,1,22,33,110,157,30,32,205,107,156
# 40013: ld hl,70 : ld e,32 : call 40043 : ld hl,5 : ld e,48 : call 40043
901 DATA 33,70,0,30,32,205,107,156,33,5,0,30,48,205,107,156
# 40029: ld hl,9 : ld e,255 : call 40043
902 DATA 33,9,0,30,255,205,107,156
# 40037: ld hl,(23635) : jp 1A28h
903 DATA 42,83,92,195,40,26
# 40043: push de : push hl : ld bc,-10000 : call 192Ah : jp 1A30h
904 DATA 213,229,1,240,216,205,42,25,195,48,26
