1 REM scrolling for an output routine
10 CLEAR 39999: FOR a=40000 TO 40035: READ b: POKE a,b: NEXT a
20 PRINT "gone"'"gone"'"top";AT 21,0;"last";
30 RANDOMIZE USR 40000: PRINT "next";: RANDOMIZE USR 40014: PRINT "end";
# 40000: ld a,2 : call 1601h : ld bc,0221h : call 0CD2h : jp 0DD9h
900 DATA 62,2,205,1,22,1,33,2,205,210,12,195,217,13
# 40014: ld hl,0DD9h : push hl : ld hl,(23695) : push hl : ld a,(23697) : push af
901 DATA 33,217,13,229,42,143,92,229,58,145,92,245
# 40026: ld a,0FDh : call 1601h : ld a,13 : jp 0CC5h
902 DATA 62,253,205,1,22,62,13,195,197,12
