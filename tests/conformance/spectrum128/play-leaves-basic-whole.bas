1 REM PLAY leaves silence, its strings and the clock as they were
10 LET a$="1cdez": DIM b$(2,6): LET b$(2)="UW6N1g"
30 FOR i=1 TO 3: GO SUB 100: NEXT i
40 PRINT a$;" ";b$(2);" ";i
50 FOR r=7 TO 13: PAUSE 1: OUT 65533,r: PRINT IN 65533;" ";: NEXT r: PRINT
60 PLAY "W3": PLAY "U1c": PAUSE 1: OUT 65533,13: PRINT "shape kept ";IN 65533
70 PAUSE 1: POKE 23672,0: PLAY "9c": PRINT "clock stood ";PEEK 23672<5
80 PAUSE 10: PRINT "clock runs ";PEEK 23672>9
90 STOP
100 PLAY a$( TO i+1),b$(2),"X"+STR$ (300*i),a$( TO 0): RETURN
