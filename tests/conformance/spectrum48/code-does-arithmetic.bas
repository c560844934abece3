1 REM operations called as compiled BASIC calls them
10 CLEAR 39999: FOR a=40000 TO 40107: READ b: POKE a,b: NEXT a
20 FOR i=1 TO 8: READ a: POKE 40035+1,a-256*INT (a/256): POKE 40035+2,INT (a/256): PRINT USR 40000: NEXT i
30 PRINT USR 40052;" ";USR 40064;" ";USR 40079;" ";USR 40097
990 DATA 12303,12308,12490,12719,12820,12951,13372,13999
# 40000: ld a,2 : call 1601h
900 DATA 62,2,205,1,22
# 40005: ld a,84 : call 2D28h : ld a,7 : call 2D28h : call 35BFh
901 DATA 62,84,205,40,45,62,7,205,40,45,205,191,53
# 40018: ld a,(40035+2) : cp 32h : jr z,40035 : cp 36h : jr z,40035 : ld d,h : ld e,l : ld bc,-5 : add hl,bc
902 DATA 58,101,156,254,50,40,10,254,54,40,6,84,93,1,251,255,9
# 40035: call 0
903 DATA 205,0,0
# 40038: ld de,(23651) : ld hl,5 : add hl,de : ld (23653),hl : jp 2DA2h
904 DATA 237,91,99,92,33,5,0,25,34,101,92,195,162,45
# 40052: ld hl,123 : ld de,45 : call 30A9h : ld b,h : ld c,l : ret
905 DATA 33,123,0,17,45,0,205,169,48,68,77,201
# 40064: ld hl,300 : ld de,300 : call 30A9h : ld bc,0 : rl c : ret
906 DATA 33,44,1,17,44,1,205,169,48,1,0,0,203,17,201
# 40079: ld a,9 : call 2D28h : call 35BFh : call 346Eh : call 2DA2h : ret z : set 7,c : ret
907 DATA 62,9,205,40,45,205,191,53,205,110,52,205,162,45,200,203,249,201
# 40097: ld bc,321 : call 1E52h : ld bc,(23670) : ret
908 DATA 1,65,1,205,82,30,237,75,118,92,201
