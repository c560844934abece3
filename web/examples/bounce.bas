#!machine zx81
# A block bounces in a grey frame. Escape stops it.
10 FOR I=0 TO 31
20 PRINT AT 0,I;"🮎";AT 21,I;"🮏"
30 NEXT I
40 LET X=5
50 LET Y=7
60 LET DX=1
70 LET DY=1
80 PLOT X,Y
90 GOSUB 200
100 UNPLOT X-DX,Y-DY
110 GOTO 80

# One step, which turns at an edge.
200 IF X+DX<0 OR X+DX>63 THEN LET DX=-DX
210 IF Y+DY<2 OR Y+DY>41 THEN LET DY=-DY
220 LET X=X+DX
230 LET Y=Y+DY
240 RETURN
