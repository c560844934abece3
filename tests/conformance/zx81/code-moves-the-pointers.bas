1 REM 0123456789012345678901234567890
# Opens three bytes in A$ for itself, once 09ADh has moved the pointers.
# ld hl,(4010h) : inc hl : ld (hl),5 : inc hl : inc hl : inc hl : ld bc,3 : call 09ADh
# ld hl,(401Ch) : ex de,hl : lddr : ret
10 LET A$="XY"
20 LET C$="042016064035054005035035035001003000205173009042028064235237184201"
30 FOR I=0 TO LEN C$/3-1
40 POKE 16514+I,VAL C$(3*I+1 TO 3*I+3)
50 NEXT I
60 RAND USR 16514
70 PRINT LEN A$;A$(1);A$(5);" ";LEN C$
