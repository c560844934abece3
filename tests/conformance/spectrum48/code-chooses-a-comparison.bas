1 REM B chooses the comparison, whichever code is listed
10 CLEAR 39999: FOR a=40000 TO 40017: READ b: POKE a,b: NEXT a
20 FOR b=9 TO 14: POKE 40010+1,b: PRINT USR 40000;: NEXT b
# 40000: ld a,2 : call 2D28h : ld a,7 : call 2D28h
900 DATA 62,2,205,40,45,62,7,205,40,45
# 40010: ld b,0 : rst 40 : defb 9,56 : jp 2DA2h
901 DATA 6,0,239,9,56,195,162,45
