; Going on from machine code that USR called under an original ROM, as in a snapshot or a tape
; that holds all of memory. The stack leads into that ROM's expressions, so the statement is run
; again from its start, and its calls of USR up to this one are not made.

RESUME_RESULT   equ LIST_SP     ; no listing is under way
RESUME_PLACE    equ X_PTR

; The result is stacked. Does not return.
        VECTOR resume_statement, ENTRY_AFTER_USR
        SECTION resume_statement
resume_statement:
        call interp_reset_stack
        bit 7,(iy+NSPPC-SYSVARS)
        jr z,_go                ; the code has asked for a jump
        call calc_pop_unsigned
        ld (RESUME_RESULT),bc
        ld hl,(CH_ADD)
        ld (RESUME_PLACE),hl
        ld (iy+OWNER-SYSVARS),OWNER_RESUMING
        ld bc,(PPC)
        ld a,(SUBPPC)
        call flow_jump
_go:    jp interp_resume

; Stands for USR while OWNER is OWNER_RESUMING.
        SECTION resume_result
resume_result:
        call calc_pop_unsigned
        ld hl,(CH_ADD)
        ld de,(RESUME_PLACE)
        and a
        sbc hl,de
        jr c,_early
        inc (iy+OWNER-SYSVARS)
        ld bc,(RESUME_RESULT)
_early: jp calc_push_bc
