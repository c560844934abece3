1 REM digits, letters and table entries
10 CLEAR 39999: FOR a=40000 TO 40038: READ b: POKE a,b: NEXT a
20 FOR i=1 TO 6: POKE 40000+1,CODE "/09Az:"(i): PRINT USR 40000;" ";: NEXT i
30 PRINT USR 40021;" ";USR 40030
# 40000: ld a,0 : ld bc,0 : call 2D1Bh : rl c
900 DATA 62,0,1,0,0,205,27,45,203,17
# 40010: call 2C8Dh : rl c : call 2C88h : rl c : ret
901 DATA 205,141,44,203,17,205,136,44,203,17,201
# 40021: ld hl,40021 : call 2AEFh : ld b,d : ld c,e : ret
902 DATA 33,85,156,205,239,42,66,75,201
# 40030: ld hl,14 : call 0E93h : ld b,h : ld c,l : ret
903 DATA 33,14,0,205,147,14,68,77,201
