10 REM Joining, slicing and comparing strings
20 DIM w$(5,8): LET n=0
30 FOR i=1 TO 40: LET a$=""
40 FOR j=1 TO 5
50 LET a$=a$+CHR$ (CODE "a"+j)+"xy": LET w$(j)=a$(j TO )
60 IF w$(j)>a$ THEN LET n=n+LEN a$
70 NEXT j
80 LET n=n+VAL STR$ i
90 NEXT i
100 PRINT n
