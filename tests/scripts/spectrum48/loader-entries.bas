10 CLEAR 39999: FOR a=40000 TO 40083: READ b: POKE a,b: NEXT a
# The code changes T_ADDR, which PRINT can do without.
20 PRINT "" AND USR 40000
30 FOR a=41000 TO 41011: PRINT CHR$ PEEK a;: NEXT a
# 40000: ld ix,41000 : ld de,2 : ld a,255 : scf : inc d : ex af,af' : dec d : di : ld hl,40020 : jp 0561h
900 DATA 221,33,40,160,17,2,0,62,255,55,20,8,21,243,33,84,156,195,97,5
# 40020: ei : ld (iy+58),1 : ld hl,41002 : ld de,2 : ld a,255 : call 07F4h
901 DATA 251,253,54,58,1,33,42,160,17,2,0,62,255,205,244,7
# 40036: ld ix,41004 : ld de,2 : ld a,7 : scf : call 0802h
902 DATA 221,33,44,160,17,2,0,62,7,55,205,2,8
# 40049: ld ix,41006 : ld de,2 : scf : call 0800h
903 DATA 221,33,46,160,17,2,0,55,205,0,8
# 40060: ld ix,41100 : ld (ix+1),255 : ld bc,41008 : call 0708h
904 DATA 221,33,140,160,221,54,1,255,1,48,160,205,8,7
# 40074: ld ix,41100 : ld hl,41010 : jp 075Ah
905 DATA 221,33,140,160,33,50,160,195,90,7
