1 REM machine code finds the low byte of its address in A
10 CLEAR 39999: FOR a=40000 TO 40003: READ b: POKE a,b: NEXT a
20 PRINT USR 40000
# 40000: ld c,a : ld b,0 : ret
900 DATA 79,6,0,201
