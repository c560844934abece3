10 REM A large number loses its fraction before it is rounded
20 FOR i=0 TO 9: PRINT 841888660+i+.75,542419614+i/8: NEXT i
