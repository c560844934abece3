1 REM what a handler at ERR_SP finds after a REM has ended the program
10 CLEAR 39999: FOR a=40000 TO 40030: READ b: POKE a,b: NEXT a
20 RANDOMIZE USR 40000: GO TO 9000
30 PRINT PEEK 41000+256*PEEK 41001: STOP
# 40000: ld hl,(5C3Dh) : ld de,$+7 : ld (hl),e : inc hl : ld (hl),d : ret : ld (41000),bc : ld hl,1303h : push
# hl : ld hl,30 : ld (5C42h),hl : ld (iy+10),0 : jp 1B7Dh
900 DATA 42,61,92,17,74,156,115,35,114,201,237,67,40,160,33,3,19,229,33,30
901 DATA 0,34,66,92,253,54,10,0,195,125,27
9000 REM
