1 REM a report in the words of the program
10 CLEAR 39999: FOR a=40000 TO 40017: READ b: POKE a,b: NEXT a
20 RANDOMIZE USR 40000
# 40000: call 0D6Eh : set 5,(iy+2) : ld a,88 : rst 16
900 DATA 205,110,13,253,203,2,238,62,88,215
# 40010: ld sp,(23613) : pop hl : jp 1349h
901 DATA 237,123,61,92,225,195,73,19
