#!machine spectrum48
10 CLEAR 39999: FOR a=40000 TO 40046: READ b: POKE a,b: NEXT a
20 REM select stream 2, print 1234, report 4's words and three keys' codes
30 DATA 62,2,205,1,22,1,210,4,205,27,26
40 DATA 62,4,17,145,19,205,10,12
50 DATA 17,5,2,1,3,0,205,60,32
60 REM decode key 38 with SYMBOL SHIFT in L mode
70 DATA 17,38,24,205,30,3,95,14,0,22,8,205,51,3,79,6,0,201,0
80 PRINT "=";USR 40000
