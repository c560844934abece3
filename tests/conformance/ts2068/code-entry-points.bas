1 REM entry points that cartridges call
10 CLEAR 39999: FOR a=40000 TO 40046: READ b: POKE a,b: NEXT a
20 PRINT USR 40000;" ";USR 40012;" ";USR 40032
# 40000: ld hl,40008 : call 1264h : inc bc : ret
900 DATA 33,72,156,205,100,18,3,201
# 40008: ld bc,76 : ret
901 DATA 1,76,0,201
# 40012: ld bc,9 : rst 48 : call 134Eh : ld hl,(23651) : ld de,(23649) : and a : sbc hl,de : ld b,h : ld c,l : ret
902 DATA 1,9,0,247,205,78,19,42,99,92,237,91,97,92,167,237,82,68,77,201
# 40032: ld (iy-50),65 : set 5,(iy+1) : call 0C15h : ld b,0 : ld c,a : ret
903 DATA 253,54,206,65,253,203,1,238,205,21,12,6,0,79,201
