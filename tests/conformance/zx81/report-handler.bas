# ERR_SP may point at a handler away from the stack. Only a report goes there.
# Line 1 holds this code, from 16514:
#           ld hl,(4002h)
#           ld (saved),hl
#           ld hl,vector
#           ld (4002h),hl
#           ret
#   catch:  ld sp,(saved)
#           ld (4002h),sp
#           ld a,(4000h)
#           add a,1Dh           ; the code of the report
#           rst 10h
#           ld (iy+0),0FFh
#           ret
#   saved:  defw 0
#           defs 16             ; the handler's stack
#   vector: defw catch
1 REM \2A\02\40\22\A2\40\21\B4\40\22\02\40\C9\ED\7B\A2\40\ED\73\02\40\3A\00\40\C6\1D\D7\FD\36\00\FF\C9\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\8F\40
10 RAND USR 16514
20 PRINT "NOT YET"
30 PRINT 1/0
40 PRINT " WAS CAUGHT"
