#!machine spectrum48
# Straight lines that make curves. Try another gap.
10 BORDER 0: PAPER 0: INK 5: BRIGHT 1: CLS
20 LET gap=7
30 FOR i=0 TO 175 STEP gap
40 PLOT 40+i,0: DRAW 175-i,i
50 PLOT 40,i: DRAW i,175-i
60 NEXT i
70 PRINT AT 10,13;INK 6;"STRING"
