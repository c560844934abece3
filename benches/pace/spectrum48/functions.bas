10 REM Series, powers and random numbers
20 LET t=0
30 FOR i=1 TO 15
40 LET t=t+SIN i+COS i+ATN i
50 LET t=t+LN i+EXP (i/10)+SQR i+i^2
60 LET t=t+INT (RND*6)
70 NEXT i
80 PRINT t
