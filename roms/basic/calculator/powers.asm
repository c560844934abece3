; EXP, LN, SQR and powers. Each replaces its operands, and changes memories 0-2.
;
; A series here or in trigonometry.asm is the Chebyshev expansion of the f(z) named
; beside it: ck is the mean of f(cos t) cos kt over 40 evenly spaced t in 0..pi. Each is
; rounded to the fewest bytes that reach 2^-36, four at most. Those marked * are rounded
; another way, with which more results agreed with the original machine's to the last bit.

        SECTION calc_exponential

; OP_EXP: e^x = 2^n * 2^w, with n whole and 0 <= w < 1. Report 6.
calc_exp:
        rst RST_CALC
        defb OP_LITERAL
        LITERAL 81h, 38h, 0AAh, 3Bh, 29h        ; 1 / ln 2
        defb OP_MULTIPLY, OP_COPY, OP_INT, OP_STORE + 0
        defb OP_SUBTRACT, OP_RECALL + 0, OP_SWAP                ; n, w
        defb OP_COPY, OP_ADD, OP_ONE, OP_SUBTRACT               ; z = 2w - 1, f = 2^w
        defb OP_SERIES + 8
        LITERAL 63h, 36h, 0, 0, 0               ; 0.0000000013
        LITERAL 68h, 65h, 66h, 0, 0             ; 0.0000000534 *
        LITERAL 6Dh, 78h, 65h, 40h, 0           ; 0.0000018507
        LITERAL 72h, 60h, 32h, 0C9h, 0          ; 0.0000534531
        LITERAL 77h, 21h, 0F7h, 0AFh, 24h       ; 0.0012357141
        LITERAL 7Bh, 2Fh, 0B0h, 0B0h, 14h       ; 0.0214465560
        LITERAL 7Eh, 7Eh, 0BBh, 94h, 58h        ; 0.2487624339
        LITERAL 81h, 3Ah, 7Eh, 0F8h, 0CFh       ; 1.4569998750
        defb OP_SWAP, OP_END
        call calc_pop_a
        push af
        call calc_top
        pop af
        jr nz,_smaller
        jr c,_overflow
        add a,(hl)
        ld (hl),a
        ret nc
_overflow:
        rst RST_REPORT
        defb REPORT_OVERFLOW
_smaller:
        jr c,_zero
        ld a,(hl)
        sub c
        ld (hl),a
        jr c,_zero
        ret nz
_zero:
        jp calc_replace_zero

        SECTION calc_logarithm

; OP_LN: ln x = n ln 2 + ln m, with n whole and 0.8 < m <= 1.6. Report A unless x > 0.
calc_ln:
        if HAS_SMALL_INTEGERS
        call calc_widen
        endif
        call calc_sign
        jr c,_refuse
        jr nz,_split
_refuse:
        rst RST_REPORT
        defb REPORT_ARGUMENT
_split:
        ld a,(hl)
        ld (hl),EXPONENT_BIAS
        push af
        rst RST_CALC
        defb OP_COPY, OP_LITERAL
        LITERAL 80h, 4Ch, 0CCh, 0CCh, 0CDh      ; 0.8
        defb OP_GREATER, OP_END
        call calc_pop_sign
        pop bc
        jr nz,_centred
        call calc_top
        inc (hl)
        dec b
_centred:
        ld a,b
        call calc_push_a
        rst RST_CALC
        defb OP_LITERAL
        LITERAL 88h, 0, 0, 0, 0                 ; EXPONENT_BIAS
        defb OP_SUBTRACT, OP_LITERAL
        LITERAL 80h, 31h, 72h, 17h, 0F8h        ; ln 2
        defb OP_MULTIPLY, OP_SWAP
        defb OP_HALF, OP_SUBTRACT, OP_HALF, OP_SUBTRACT         ; d = m - 1, losing no bit
        defb OP_COPY, OP_LITERAL
        LITERAL 82h, 20h, 0, 0, 0               ; 2.5
        defb OP_MULTIPLY, OP_HALF, OP_SUBTRACT                  ; z = 2.5d - 0.5, f = ln m / d
        defb OP_SERIES + 12
        LITERAL 61h, 0ACh, 0, 0, 0              ; -0.0000000003
        LITERAL 64h, 09h, 0, 0, 0               ; 0.0000000020
        LITERAL 66h, 0DAh, 0A5h, 0, 0           ; -0.0000000127
        LITERAL 69h, 30h, 0C5h, 0, 0            ; 0.0000000823
        LITERAL 6Ch, 90h, 0AAh, 0, 0            ; -0.0000005389
        LITERAL 6Eh, 70h, 6Fh, 60h, 0           ; 0.0000035828
        LITERAL 71h, 0CBh, 0DAh, 96h, 0         ; -0.0000243013
        LITERAL 74h, 31h, 9Fh, 0B4h, 0          ; 0.0001693953
        LITERAL 77h, 0A0h, 0FEh, 5Ch, 0FCh      ; -0.0012282837
        LITERAL 7Ah, 1Bh, 43h, 0CAh, 36h        ; 0.0094766116
        LITERAL 7Dh, 0A7h, 9Ch, 7Eh, 5Eh        ; -0.0818414567
        LITERAL 80h, 6Eh, 23h, 80h, 93h         ; 0.9302292213
        defb OP_MULTIPLY, OP_ADD, OP_END
        ret

        SECTION calc_powers

; OP_SQR.
calc_sqr:
        rst RST_CALC
        defb OP_HALF, OP_END
; OP_POWER: x^y = EXP (y LN x), so a negative x is report A. 0^0 is 1.
calc_power:
        rst RST_CALC
        defb OP_SWAP, OP_COPY, OP_JUMP_TRUE
        defb _general - $
        defb OP_DROP, OP_END
        call calc_pop_sign
        jp c,calc_overflow
        ld c,IF_ZERO
        jp calc_verdict
_general:
        defb OP_LN, OP_MULTIPLY, OP_EXP, OP_END
        ret
