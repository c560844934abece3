1 REM A memory image returns from USR to an address of the original ROM
10 CLEAR 39999: FOR a=40000 TO 40007: READ b: POKE a,b: NEXT a
20 GO SUB 40: PRINT "back"
30 STOP
40 RANDOMIZE USR 40000: PRINT "same line"
50 LET a=1+USR 40000-USR 82: PRINT a
60 RETURN
# 40000: pop hl : pop de : ld de,3365h : push de : push hl : ret
900 DATA 225,209,17,101,51,213,229,201
