1 REM a loaded stack returns to where the arguments have been read
10 CLEAR 39999: FOR a=40000 TO 40020: READ b: POKE a,b: NEXT a
20 RANDOMIZE USR 40000: PRINT "next"
# 40000: ld sp,(5C3Dh) : ld hl,1B76h : push hl : ld hl,1B52h : push hl : ld bc,0 : call 2D2Bh : jp 1C10h
900 DATA 237,123,61,92,33,118,27,229,33,82,27,229,1,0,0,205,43,45,195,16
901 DATA 28
