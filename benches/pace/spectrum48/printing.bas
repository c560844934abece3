10 REM Text, numbers and colours on the screen
20 FOR p=1 TO 4: CLS
30 FOR i=1 TO 20: PRINT "Row ";i;TAB 8;"of text",i/8: NEXT i
40 FOR i=0 TO 20: PRINT AT i,i; INK p; PAPER 6;"**********": NEXT i
50 NEXT p
