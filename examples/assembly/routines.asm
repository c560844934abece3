; Routines for a Spectrum game's score.

        org 32768

OPEN_CHANNEL equ 1601h
UPPER_SCREEN equ 2
AT_CODE equ 22

; HL = A * DE. Changes AF and B.
multiply:
        ld hl,0
        ld b,8
_next:  add hl,hl
        rla
        jr nc,_skip
        add hl,de
_skip:  djnz _next
        ret

; Adds DE to the score, which stops at 65535. Carry is set if it had to. Changes HL.
add_points:
        ld hl,(score)
        add hl,de
        jr nc,_store
        ld hl,65535
_store: ld (score),hl
        ret

; Writes HL as five digits from the address DE on. Changes AF, BC, DE and HL.
to_digits:
        ld bc,-10000
        call _digit
        ld bc,-1000
        call _digit
        ld bc,-100
        call _digit
        ld bc,-10
        call _digit
        ld bc,-1
_digit: ld a,'0'-1
_count: inc a
        add hl,bc
        jr c,_count
        sbc hl,bc
        ld (de),a
        inc de
        ret

; Prints the score at the top right of the screen.
show_score:
        ld hl,(score)
        ld de,digits
        call to_digits
        ld a,UPPER_SCREEN
        call OPEN_CHANNEL
        ld hl,message
        ld b,message_end-message
_print: ld a,(hl)
        rst 16
        inc hl
        djnz _print
        ret

score:  dw 0
message:
        db AT_CODE,0,21,"SCORE "
digits: ds 5
message_end:
