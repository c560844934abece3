# Testing BREAK marks any key as used, even when BREAK is up.
# Line 1 holds this code, from 16514:
#           ld hl,403Bh
#           set 0,(hl)          ; a new key
#           ld (iy+27h),5       ; DEBOUNCE
#           call 0F46h
#           ld c,(hl)
#           ld b,(iy+27h)
#           ret
1 REM \21\3B\40\CB\C6\FD\36\27\05\CD\46\0F\4E\FD\46\27\C9
10 FAST
20 LET A=USR 16514
30 PRINT INT (A/256),A-256*INT (A/256)
