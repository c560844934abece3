# Machine code finds, measures, copies and clears variables through the firmware.
# Line 1 holds this code, from 16514:
#   find:   ld hl,(4016h)
#           push hl
#           ld hl,name
#           ld (4016h),hl
#           call 111Ch
#           pop de
#           ld (4016h),de
#           ld bc,0
#           ret c               ; no such variable
#           inc hl
#           ld c,(hl)           ; its length
#           ret
#   name:   defb 27h,0Dh,1Ah    ; B$,
#   size:   ld hl,(4010h)
#           call 09F2h          ; the first variable
#           ex de,hl
#           call 09F2h          ; the second
#           ret
#   line:   ld hl,10
#           call 09D8h
#           call 09F2h
#           ret
#   copy:   ld hl,(4010h)
#           inc hl
#           ld d,h
#           ld e,l
#           ld hl,ten
#           call 19F6h
#           ret
#   ten:    defb 84h,20h,0,0,0
#   cut:    ld hl,(4010h)
#           ld bc,6
#           add hl,bc
#           call 149Dh          ; the variables end here
#           jp 0676h
#   room:   ld bc,16000
#           call 0EC5h
#           ret
1 REM \2A\16\40\E5\21\9B\40\22\16\40\CD\1C\11\D1\ED\53\16\40\01\00\00\D8\23\4E\C9\27\0D\1A\2A\10\40\CD\F2\09\EB\CD\F2\09\C9\21\0A\00\CD\D8\09\CD\F2\09\C9\2A\10\40\23\54\5D\21\C0\40\CD\F6\19\C9\84\20\00\00\00\2A\10\40\01\06\00\09\CD\9D\14\C3\76\06\01\80\3E\CD\C5\0E\C9
10 PRINT USR 16514
20 LET A=1
30 LET B$="FOUR"
40 PRINT USR 16514
50 PRINT USR 16542,USR 16553
60 PRINT USR 16563,A
70 RAND USR 16581
80 PRINT A,USR 16514
90 PRINT USR 16594
