1 REM calls that compiled programs and unpackers make
10 CLEAR 39999: FOR a=40000 TO 40070: READ b: POKE a,b: NEXT a
20 RANDOMIZE USR 40000: PRINT ATTR (1,4);" ";PEEK 23624;" ";PEEK 41001;" ";USR 40060
# 40000: ld a,2 : call 1601h : ld bc,171Dh : call 0DE2h
900 DATA 62,2,205,1,22,1,29,23,205,226,13
# 40011: ld a,17 : ld d,5 : call 2211h : ld a,2 : call 2297h
901 DATA 62,17,22,5,205,17,34,62,2,205,151,34
# 40023: ld a,66 : call 35D0h : call 2BF1h : ld a,(de) : call 0C3Bh
902 DATA 62,66,205,208,53,205,241,43,26,205,59,12
# 40035: ld a,2 : ld de,0095h : call 0C41h : ld a,(de) : rst 16 : ld a,13 : rst 16
903 DATA 62,2,17,149,0,205,65,12,26,215,62,13,215
# 40048: ld hl,40000 : ld de,41000 : ld bc,2 : jp 33C3h
904 DATA 33,64,156,17,40,160,1,2,0,195,195,51
# 40060: ld bc,3839h : ld a,b : and a : call 22B2h : ld b,h : ld c,l : ret
905 DATA 1,57,56,120,167,205,178,34,68,77,201
