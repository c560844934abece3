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
fn_usr:
        if HAS_COLOUR
        ld a,(OWNER)
        cp OWNER_RESUMING
        jp z,resume_result
        endif
        call calc_pop_unsigned  ; some code counts on A = C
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

; RND: SEED becomes (75 * SEED + 74) mod 65537, and the value is SEED / 65536.
RND_FACTOR      equ 75
RND_PACE        equ 40          ; turns of a wait in each addition: games are timed by RND

        SECTION fn_rnd
fn_rnd: ld de,(SEED)
        ld hl,RND_FACTOR - 1
        ld c,RND_FACTOR
        xor a
_add:   ld b,RND_PACE
_wait:  djnz _wait
        add hl,de               ; the sum is in A, HL
        adc a,b
        dec c
        jr nz,_add
        ld c,a                  ; each 65536 is worth -1
        sbc hl,bc
        ld c,b
        adc hl,bc               ; a borrow is 65536 of the 65537 to add
        ld (SEED),hl
        ld b,h
        ld c,l
        call calc_push_bc
        ld c,-16
        jp calc_shift
