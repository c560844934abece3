1 REM how a snapshot goes on from the PAUSE of 128 BASIC
10 CLEAR 39999: FOR a=40000 TO 40019: READ b: POKE a,b: NEXT a
20 PRINT "before": RANDOMIZE USR 40000: PRINT "after"
# di : ld hl,(23613) : dec hl : dec hl : ld sp,hl
30 DATA 243,42,61,92,43,43,249
# xor a : ld (23388),a : ld bc,7FFDh : out (c),a : ei : jp 18F8h
40 DATA 175,50,92,91,1,253,127,237,121,251,195,248,24
50 PAUSE 0
