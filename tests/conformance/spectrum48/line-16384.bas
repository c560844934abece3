1 REM a loader hides in a line that looks like the end of the program
10 LET a=PEEK 23637+256*PEEK 23638: POKE a,64: POKE a+1,0: GO TO 16384
20 PRINT "found": POKE a,0: POKE a+1,20: GO TO 30
30 STOP
