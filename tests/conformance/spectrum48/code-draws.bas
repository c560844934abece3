1 REM plotting and drawing from the stack
10 CLEAR 39999: FOR a=40000 TO 40085: READ b: POKE a,b: NEXT a
20 RANDOMIZE USR 40000
30 PRINT POINT (2,100);POINT (3,100);POINT (4,100);" ";POINT (110,60);POINT (100,60);" ";POINT (60,30);" ";PEEK 23677;" ";PEEK 23678;" ";PEEK 23624
# 40000: exx : push hl : exx : ld a,2 : call 1601h
900 DATA 217,229,217,62,2,205,1,22
# 40008: ld bc,6400h : call 22AAh : ld b,4 : ld a,0FEh : call 22F0h
901 DATA 1,0,100,205,170,34,6,4,62,254,205,240,34
# 40021: ld a,100 : call 2D28h : ld a,60 : call 2D28h : ld a,10 : call 2D28h : call 232Dh
902 DATA 62,100,205,40,45,62,60,205,40,45,62,10,205,40,45,205,45,35
# 40039: ld bc,1432h : call 22E5h : ld a,10 : call 2D28h : ld a,10 : call 2D28h : call 2477h
903 DATA 1,50,20,205,229,34,62,10,205,40,45,62,10,205,40,45,205,119,36
# 40058: ld a,20 : call 2D28h : xor a : call 2D28h : ld a,1 : call 2D28h : call 2394h
904 DATA 62,20,205,40,45,175,205,40,45,62,1,205,40,45,205,148,35
# 40075: ld a,1 : call 2D28h : call 2294h : pop hl : exx : ret
905 DATA 62,1,205,40,45,205,148,34,225,217,201
