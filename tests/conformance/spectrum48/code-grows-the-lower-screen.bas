1 REM ends its own growing of the lower screen, which has pushed the upper one up
10 CLEAR 39999: FOR a=40000 TO 40029: READ b: POKE a,b: NEXT a
20 PRINT AT 21,0;"upper";: RANDOMIZE USR 40000: PRINT "!"
# 40000: ld a,1 : call 1601h : ld bc,1621h : push bc : ld hl,(5C8Fh) : push hl : ld hl,(5C91h) : push hl : inc
# (iy+49) : inc (iy+79) : call 0DFEh : xor a : jp 0D34h
900 DATA 62,1,205,1,22,1,33,22,197,42,143,92,229,42,145,92,229,253,52,49
901 DATA 253,52,79,205,254,13,175,195,52,13
