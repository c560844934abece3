1 REM a snapshot from the end of a load, whose stack leads through the tape routines
10 CLEAR 39999: FOR a=40000 TO 40016: READ b: POKE a,b: NEXT a
20 RANDOMIZE USR 40000: PRINT "next"
# 40000: ld sp,(5C3Dh) : ld hl,1B76h : push hl : ld hl,0805h : push hl : scf : push af : jp 0554h
900 DATA 237,123,61,92,33,118,27,229,33,5,8,229,55,245,195,84,5
