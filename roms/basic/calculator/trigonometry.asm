; SIN, COS, TAN and their inverses. Each replaces its operand, and changes memories
; 0-2. powers.asm says how the series are derived.

        SECTION calc_angles

; Turns radians into right angles, from -2 up to 2.
calc_right_angles:
        rst RST_CALC
        defb OP_LITERAL
        LITERAL 7Eh, 22h, 0F9h, 83h, 6Eh        ; 1 / 2pi
        defb OP_MULTIPLY, OP_COPY, OP_HALF, OP_ADD, OP_INT, OP_SUBTRACT
        defb OP_COPY, OP_ADD, OP_COPY, OP_ADD, OP_END
        ret

; OP_REDUCE_ANGLE: x becomes w, from -1 to 1, such that SIN x = SIN (w pi/2).
calc_reduce_angle:
        call calc_right_angles
        rst RST_CALC
        defb OP_COPY, OP_TRUNCATE, OP_NOT, OP_JUMP_TRUE
        defb _done - $
        defb OP_COPY, OP_SGN, OP_STORE + 0, OP_SUBTRACT         ; fold back, losing no bit
        defb OP_RECALL + 0, OP_SWAP, OP_SUBTRACT
_done:
        defb OP_END
        ret

        SECTION calc_sine

; OP_COS: the sine of what is left of a right angle.
calc_cos:
        call calc_right_angles
        rst RST_CALC
        defb OP_ABS, OP_ONE, OP_SUBTRACT, OP_NEGATE, OP_END
        jr calc_sine_of_reduced

; OP_SIN.
calc_sin:
        call calc_reduce_angle
; Replaces w with SIN (w pi/2).
calc_sine_of_reduced:
        rst RST_CALC
        defb OP_COPY, OP_COPY, OP_MULTIPLY
        defb OP_COPY, OP_ADD, OP_ONE, OP_SUBTRACT       ; z = 2ww - 1, f = SIN (w pi/2) / w
        defb OP_SERIES + 6
        LITERAL 64h, 0E6h, 0, 0, 0              ; -0.0000000034
        LITERAL 6Ch, 1Fh, 0Bh, 0, 0             ; 0.0000005925
        LITERAL 73h, 8Fh, 38h, 0EEh, 0          ; -0.0000682938
        LITERAL 79h, 15h, 63h, 0BBh, 23h        ; 0.0045590080
        LITERAL 7Eh, 92h, 0Dh, 0CDh, 0EDh       ; -0.1426307846
        LITERAL 81h, 23h, 5Dh, 1Bh, 0EAh        ; 1.2762789624
        defb OP_MULTIPLY, OP_END
        ret

        SECTION calc_tangent

; OP_TAN. Report 6 where the cosine is 0.
calc_tan:
        rst RST_CALC
        defb OP_COPY, OP_SIN, OP_SWAP, OP_COS, OP_DIVIDE, OP_END
        ret

        SECTION calc_arctangent

; OP_ATN. From a size of 1 up, ATN x = SGN x * pi/2 + ATN (-1/x).
calc_atn:
        rst RST_CALC
        defb OP_COPY, OP_TRUNCATE, OP_SGN, OP_STORE + 0         ; 0 if x is small
        defb OP_HALF_PI, OP_MULTIPLY, OP_SWAP
        defb OP_RECALL + 0, OP_NOT, OP_JUMP_TRUE
        defb _small - $
        defb OP_ONE, OP_NEGATE, OP_SWAP, OP_DIVIDE
_small:
        defb OP_COPY, OP_COPY, OP_MULTIPLY
        defb OP_COPY, OP_ADD, OP_ONE, OP_SUBTRACT               ; z = 2ww - 1, f = ATN w / w
        defb OP_SERIES + 12
        LITERAL 60h, 0B2h, 0, 0, 0              ; -0.0000000002
        LITERAL 63h, 0Eh, 0, 0, 0               ; 0.0000000010
        LITERAL 65h, 0E4h, 8Dh, 0, 0            ; -0.0000000067
        LITERAL 68h, 39h, 0BCh, 0, 0            ; 0.0000000432
        LITERAL 6Bh, 98h, 0FDh, 0, 0            ; -0.0000002850
        LITERAL 6Eh, 0, 36h, 75h, 0             ; 0.0000019105 *
        LITERAL 70h, 0DBh, 0E8h, 0B4h, 0        ; -0.0000131076
        LITERAL 73h, 42h, 0C4h, 0, 0            ; 0.0000928715
        LITERAL 76h, 0B5h, 09h, 36h, 0BEh       ; -0.0006905975 *
        LITERAL 79h, 36h, 73h, 1Bh, 5Dh         ; 0.0055679210
        LITERAL 7Ch, 0D8h, 0DEh, 63h, 0BEh      ; -0.0529464623
        LITERAL 80h, 61h, 0A1h, 0B3h, 0Ch       ; 0.8813735870
        defb OP_MULTIPLY, OP_ADD, OP_END
        ret

        SECTION calc_arcsine

; OP_ASN, by the half angle: 2 ATN (x / (1 + SQR (1 - xx))). Report A beyond 1.
calc_asn:
        rst RST_CALC
        defb OP_COPY, OP_COPY, OP_MULTIPLY, OP_ONE, OP_SUBTRACT, OP_NEGATE
        defb OP_SQR, OP_ONE, OP_ADD, OP_DIVIDE, OP_ATN, OP_COPY, OP_ADD, OP_END
        ret

        SECTION calc_arccosine

; OP_ACS: pi/2 - ASN x.
calc_acs:
        rst RST_CALC
        defb OP_ASN, OP_HALF_PI, OP_SUBTRACT, OP_NEGATE, OP_END
        ret
