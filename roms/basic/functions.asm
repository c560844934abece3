; What BASIC has for memory, machine code and chance. Unless it says otherwise, each
; routine takes its operands from the calculator stack, stacks any result and
; changes AF, BC, DE, HL.

; PEEK.
        SECTION fn_peek
fn_peek:
        call calc_pop_unsigned
        ld a,(bc)
        jp calc_push_a

; POKE.
        SECTION stmt_poke
stmt_poke:
        call fn_pop_address_byte
        ld (bc),a
        ret

; Unstacks a value from -255 to 255 to A, and then an address to BC.
fn_pop_address_byte:
        call calc_pop_a
        jp c,report_range
        jr z,_store
        neg
_store: push af
        call calc_pop_unsigned
        pop af
        ret

; USR: calls machine code with its own address in BC, and stacks the BC it returns.
        SECTION fn_usr
fn_usr: call calc_pop_unsigned
        if HAS_COLOUR
        exx
        ld hl,USR_HL
        exx
        endif
        ld hl,usr_return
        push hl
        if HAS_CARTRIDGES
        jp cartridge_usr
        else
        push bc
        ret
        endif

; RAND: sets the seed, from the frame counter if the number is 0.
        SECTION stmt_rand
stmt_rand:
        call calc_pop_unsigned
        ld a,b
        or c
        jr nz,_seed
        ld bc,(FRAMES)
_seed:  ld (SEED),bc
        ret

; RND: SEED becomes 75 * (SEED + 1) mod 65537 - 1, and the value is SEED / 65536.
        SECTION fn_rnd
fn_rnd: ld bc,(SEED)
        call calc_push_bc
        rst RST_CALC
        defb OP_ONE, OP_ADD, OP_LITERAL
        LITERAL 87h, 16h, 0, 0, 0 ; 75
        defb OP_MULTIPLY, OP_LITERAL
        LITERAL 91h, 0, 0, 80h, 0 ; 65537
        defb OP_MOD, OP_DROP, OP_ONE, OP_SUBTRACT, OP_COPY, OP_END
        call calc_pop_bc
        ld (SEED),bc
        rst RST_CALC
        if HAS_SMALL_INTEGERS
        defb OP_WIDEN
        endif
        defb OP_END
        ld a,(hl)
        sub 16                  ; from the exponent, unless the number is 0
        ret c
        ld (hl),a
        ret
