1 REM a call that was left in when a program was ported
10 CLEAR 39999: FOR a=40000 TO 40014: READ b: POKE a,b: NEXT a
20 PRINT "a";: RANDOMIZE USR 40000: PRINT "b"
# 40000: ld bc,5C6Bh : ld de,5800h : ld hl,0AA88h : ld a,2 : call 1601h : ret
900 DATA 1,107,92,17,0,88,33,136,170,62,2,205,1,22,201
