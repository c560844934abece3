1 REM temporary colours made permanent
10 CLEAR 39999: FOR a=40000 TO 40025: READ b: POKE a,b: NEXT a
20 RANDOMIZE USR 40000: PRINT PEEK 23693;" ";PEEK 23694;" ";PEEK 23697
# 40000: ld a,2 : call 1601h
900 DATA 62,2,205,1,22
# 40005: ld a,16 : rst 16 : ld a,2 : rst 16 : ld a,17 : rst 16 : ld a,8 : rst 16
901 DATA 62,16,215,62,2,215,62,17,215,62,8,215
# 40017: ld a,21 : rst 16 : ld a,1 : rst 16 : jp 1CADh
902 DATA 62,21,215,62,1,215,195,173,28
