# True hi-res: 192 lines of 32 bytes, which the ULA reads at I and R. The bitmap is at B.
# Line 1 holds this code, from 16514:
#   start:  ld ix,frame
#           ret
#   bitmap: defw 0
#   line:   ld r,a              ; runs at its echo
#           defs 32
#           ret nz
#   frame:  ld b,7
#   wait:   djnz wait
#           dec b               ; NZ
#           ld hl,(bitmap)
#           ld de,32
#           ld b,192
#   next:   ld a,h
#           ld i,a
#           ld a,l
#           call line+8000h
#           add hl,de
#           dec b
#           jp nz,next
#           call 0292h          ; the bottom margin
#           call 0220h          ; VSYNC and the top margin
#           ld ix,frame
#           jp 02A4h
#   draw:   ld hl,(bitmap)
#           ld d,0
#   row:    ld e,0
#   byte:   ld a,e              ; a dot where x AND y is 0
#           and d
#           and 0F8h
#           ld a,0
#           jr nz,put
#           ld a,d
#           and 7
#           ld bc,dots
#           add a,c
#           ld c,a
#           ld a,(bc)
#   put:    ld (hl),a
#           inc hl
#           ld a,e
#           add a,8
#           ld e,a
#           jr nz,byte
#           inc d
#           ld a,d
#           cp 192
#           jr nz,row
#           ret
#   dots:   defb 0FFh,0AAh,0CCh,88h,0F0h,0A0h,0C0h,80h
1 REM \DD\21\AC\40\C9\00\00\ED\4F\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\00\C0\06\07\10\FE\05\2A\87\40\11\20\00\06\C0\7C\ED\47\7D\CD\89\C0\19\05\C2\B9\40\CD\92\02\CD\20\02\DD\21\AC\40\C3\A4\02\2A\87\40\16\00\1E\00\7B\A2\E6\F8\3E\00\20\09\7A\E6\07\01\F9\40\81\4F\0A\77\23\7B\C6\08\5F\20\E7\14\7A\FE\C0\20\DF\C9\FF\AA\CC\88\F0\A0\C0\80
10 INPUT B
20 POKE 16519+1,B/256
30 RAND USR 16594
40 RAND USR 16514
50 GOTO 50
