; The four operations. Each replaces the top two numbers with its result, and may be
; called directly. They round as the original machines are seen to, because loops
; with a fractional STEP and tests for equality depend on the last bit.

        SECTION calc_adding

; OP_SUBTRACT.
calc_subtract:
        call calc_top
        call calc_negate
; OP_ADD. The lesser operand is rounded to the greater one's last place first.
; Halves go towards plus infinity, both then and if the sum needs another bit.
calc_add:
        if HAS_SMALL_INTEGERS
        call calc_small_add
        ret nc
        endif
        call calc_unpack_pair
        ld a,b
        cp c
        call nc,calc_exchange
        call calc_complement
        ld a,c
        sub b
        call nz,calc_align
        call calc_exchange
        call calc_complement
        add hl,de
        exx
        adc hl,de
        ld a,b
        adc a,c
        ld b,a
        exx
        ld c,a                  ; the sum's top byte
        jp p,_magnitude
        call calc_negate_mantissa
        ld a,0
        sbc a,c
        ld c,a
        jr z,_magnitude
        res 0,l
_magnitude:
        rr c                    ; make room for bit 32
        exx
        rr h
        rr l
        exx
        rr h
        rr l
        ld a,0
        ld d,a
        rra
        ld e,b
        inc de
        jp calc_pack

        SECTION calc_multiplying

; OP_MULTIPLY. The product is rounded to nearest.
calc_multiply:
        if HAS_SMALL_INTEGERS
        call calc_small_multiply
        ret nc
        endif
        call calc_unpack_pair
        exx
        ld a,b
        xor c
        push af
        ld b,h                  ; BC', BC = the multiplier, which the low
        ld c,l                  ; half of the product pushes out
        sbc hl,hl
        exx
        push bc
        ld b,h
        ld c,l
        sbc hl,hl
        ld a,MANTISSA_BITS + 1
_bit:
        jr nc,_shift
        add hl,de
        exx
        adc hl,de
        exx
_shift:
        exx
        rr h
        rr l
        exx
        rr h
        rr l
        exx
        rr b
        rr c
        exx
        rr b
        rr c
        dec a
        jr nz,_bit
        exx
        ld a,b
        exx
        ld de,-EXPONENT_BIAS
; Ends a product or quotient. In: X's mantissa and A as for calc_pack; on the machine
; stack two exponent bytes to add to DE, and under them the sign.
calc_pack_product:
        ex de,hl
        pop bc
        push af
        ld a,b
        ld b,0
        add hl,bc
        ld c,a
        add hl,bc
        pop af
        ex de,hl
        exx
        pop bc
        exx
        jp calc_pack

        SECTION calc_dividing

; OP_DIVIDE. Report 6 for a zero divisor. The quotient is taken to 33 places,
; so it is rounded only if the first of them is a 1.
calc_divide:
        call calc_unpack_pair
        exx
        ld a,b
        xor c
        exx
        push af
        ld a,c
        or a
        jp z,calc_overflow
        cpl
        ld c,a
        push bc
        ld a,MANTISSA_BITS + 1
        jr _try
_bit:
        rl c                    ; BC', BC gather the quotient
        rl b
        exx
        rl c
        rl b
        exx
        add hl,hl
        exx
        adc hl,hl
        exx
        jr nc,_try
        or a                    ; a remainder of 33 bits always holds the divisor
        sbc hl,de
        exx
        sbc hl,de
        or a
        jr _known
_try:
        sbc hl,de
        exx
        sbc hl,de
        jr nc,_known
        exx
        add hl,de
        exx
        adc hl,de
_known:
        exx
        ccf
        dec a
        jr nz,_bit
        rra
        ld h,b
        ld l,c
        exx
        ld h,b
        ld l,c
        exx
        ld de,EXPONENT_ONE - 0FFh       ; the divisor's exponent was taken from FF
        jp calc_pack_product
