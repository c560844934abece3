# Pseudo hi-res: the line counter is cleared on every line, so each character gives only
# its top row of pixels. The patterns here are those of the block graphics.
# Line 1 holds this code, from 16514:
#   start:  ld hl,6000h
#           ld d,192
#   row:    ld b,32
#   cell:   ld a,b
#           add a,a
#           add a,d
#           and 18h
#           rrca
#           rrca
#           rrca
#           ld (hl),a
#           inc hl
#           djnz cell
#           ld (hl),0C9h        ; RET ends the line
#           inc hl
#           dec d
#           jr nz,row
#           ld ix,frame
#           ret
#   frame:  ld hl,0E000h-33
#           ld de,33
#           ld c,0FEh
#           ld b,22
#   wait:   djnz wait
#           ld b,192
#   next:   in a,(c)
#           out (0FFh),a
#           add hl,de
#           call echo
#           dec b
#           jp nz,next
#           call 0292h          ; the bottom margin
#           call 0220h          ; VSYNC and the top margin
#           ld ix,frame
#           jp 02A4h
#   echo:   jp (hl)
1 REM \21\00\60\16\C0\06\20\78\87\82\E6\18\0F\0F\0F\77\23\10\F4\36\C9\23\15\20\EC\DD\21\A0\40\C9\21\DF\DF\11\21\00\0E\FE\06\16\10\FE\06\C0\ED\78\D3\FF\19\CD\C7\40\05\C2\AE\40\CD\92\02\CD\20\02\DD\21\A0\40\C3\A4\02\E9
10 RAND USR 16514
20 GOTO 20
