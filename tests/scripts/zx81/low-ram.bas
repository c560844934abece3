# Fills the RAM at 2000h with HALT. The firmware must need nothing there.
# Line 1 holds this code, from 16514:
#           ld hl,2000h
#           ld de,2001h
#           ld bc,1FFFh
#           ld (hl),76h
#           ldir
#           ret
1 REM \21\00\20\11\01\20\01\FF\1F\36\76\ED\B0\C9
10 RAND USR 16514
20 PRINT PEEK 8192;" ";PEEK 16383;" ";SQR 16
