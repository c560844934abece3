1 REM the tone and noise periods that notes leave in the AY
10 FOR o=0 TO 8: RESTORE : PRINT "O";o;" noise ";: PLAY "O"+STR$ o+"N1e": LET r=6: GO SUB 100: PRINT v
20 FOR n=1 TO 6: READ n$: PLAY "T240O"+STR$ o+"N1"+n$
30 LET r=0: GO SUB 100: LET p=v: LET r=1: GO SUB 100: PRINT p+256*v;" ";
40 NEXT n: PRINT : NEXT o
50 DATA "c","#c","e","$g","a","B"
60 PRINT "A, B, C:";: PLAY "1c","1e","1g": FOR r=0 TO 6: GO SUB 100: PRINT " ";v;: NEXT r
70 STOP
90 REM the original's interrupts select another register
100 PAUSE 1: OUT 65533,r: LET v=IN 65533: RETURN
