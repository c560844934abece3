# Extensions of BASIC read their own arguments through the firmware.
# Line 1 holds this code, from 16514:
#   pair:   rst 20h
#           call 0D92h          ; a number
#           rst 20h
#           call 0D92h
#           call 0BF5h          ; both to BC
#           ret
#   text:   ld hl,(4016h)
#           call 004Ch          ; past the comma
#           call 0F55h          ; any expression
#           bit 6,(iy+1)
#           call nz,1BD5h       ; STR$
#           call 13F8h          ; unstack the string
#           call 0B6Bh
#           ld bc,0
#           ret
#   rest:   ld a,47
#           call 151Dh
#           ld a,10
#           call 151Dh
#           call 1C37h          ; remainder and quotient
#           call 0BF5h
#           ret
1 REM \E7\CD\92\0D\E7\CD\92\0D\CD\F5\0B\C9\2A\16\40\CD\4C\00\CD\55\0F\FD\CB\01\76\C4\D5\1B\CD\F8\13\CD\6B\0B\01\00\00\C9\3E\2F\CD\1D\15\3E\0A\CD\1D\15\CD\37\1C\CD\F5\0B\C9
10 PRINT USR 16514,2+3,SQR 16
20 PRINT USR 16526,"A"+"B"
30 PRINT USR 16526,1/4
40 PRINT USR 16552
