10 REM The four operations, an array and a function
20 DIM a(10): LET t=0: DEF FN s(x)=x*x
30 FOR i=1 TO 200
40 LET x=i/7*3.25+i-4: LET k=i-10*INT (i/10)+1
50 LET a(k)=a(k)+FN s(x)
60 IF x>20 AND k<>3 THEN LET t=t+a(k)/x
70 NEXT i
80 PRINT t
