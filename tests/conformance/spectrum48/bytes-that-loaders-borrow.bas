1 REM two RETs and a zero, which programs find in the ROM
10 PRINT USR 12907;" ";PEEK 30
20 POKE 23739,0: POKE 23740,22: PRINT "muted": POKE 23739,244: POKE 23740,9: PRINT "heard"
