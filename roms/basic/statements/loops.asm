; FOR and NEXT. A loop lives in its variable: value, limit, step, and the place to go
; back to. With MEM pointing at the value, these are the calculator's memories.

LOOP_VALUE      equ 0
LOOP_LIMIT      equ 1
LOOP_STEP       equ 2
LOOP_NUMBERS    equ 3 * NUMBER_SIZE

; As var_find, for a name that must be a single letter: else report C.
        SECTION loop_variable
loop_variable:
        call var_find
        bit VAR_SCALAR,c
        jr z,_wrong
        bit VAR_SHORT,c
        ret nz
_wrong: rst RST_REPORT
        defb REPORT_SYNTAX

; FOR. Changes AF, BC, DE, HL.
        SECTION stmt_for
stmt_for:
        call loop_variable
        call assign_note
        ld c,CH_EQUALS
        call expr_number_after
        ld c,TK_TO
        call expr_number_after
        ld c,TK_STEP
        cp c
        push af
        call z,expr_number_after
        pop af
        call syntax_stop
        cp TK_STEP
        ld a,1
        call nz,calc_push_a
        call var_number_place
        push hl
        dec hl
        bit VAR_EXTENDED,(hl)
        inc hl
        ld bc,LOOP_EXTRA
        call z,mem_open
        pop hl
        ld (MEM),hl
        dec hl
        set VAR_EXTENDED,(hl)
        inc hl
        ex de,hl
        call calc_pop
        call calc_pop
        call calc_pop
        ld bc,LOOP_NUMBERS
        ldir
        ld hl,(PPC)
        if !HAS_STATEMENT_LISTS
        inc hl
        endif
        ex de,hl
        ld (hl),e
        inc hl
        ld (hl),d
        if HAS_STATEMENT_LISTS
        ld a,(SUBPPC)
        inc a
        inc hl
        ld (hl),a
        endif
        call loop_is_over
        ret z

; Passes a loop that is not to run at all: goes on after the first later
; NEXT of the variable whose first byte is in STRLEN.
; Changes AF, BC, DE, HL.
loop_skip:
        if HAS_STATEMENT_LISTS
        ld hl,(PPC)
        ld (NEWPPC),hl
        ld d,(iy+SUBPPC-SYSVARS)
        ld e,TK_NEXT
        ld bc,(NXTLIN)
        rst RST_CHAR
_search:
        call search_after
        jr c,_missing
        call text_skip_after
        xor (iy+STRLEN-SYSVARS)
        and VAR_LETTER
        jr nz,_search
        inc d
        ld (iy+NSPPC-SYSVARS),d
        ret
_missing:
        rst RST_REPORT
        defb REPORT_FOR
        else
        ld hl,(NXTLIN)
        ld a,(hl)
        cp PROGRAM_END
        ret nc
        call interp_enter_line
        cp TK_NEXT
        jr nz,loop_skip
        rst RST_NEXT
        xor (iy+STRLEN-SYSVARS)
        and VAR_LETTER
        jr nz,loop_skip
        ret
        endif

; NEXT. Changes AF, BC, DE, HL.
        SECTION stmt_next
stmt_next:
        call loop_variable
        jp c,report_variable
        call syntax_stop
        bit VAR_EXTENDED,(hl)
        jr z,_no_loop
        inc hl
        ld (MEM),hl
        rst RST_CALC
        defb OP_RECALL + LOOP_VALUE, OP_RECALL + LOOP_STEP, OP_ADD
        defb OP_STORE + LOOP_VALUE, OP_DROP, OP_END
        call loop_is_over
        ret nz
        ld hl,(MEM)
        ld bc,LOOP_NUMBERS - 1
        add hl,bc
        call mem_word_after
        if HAS_STATEMENT_LISTS
        ld a,(hl)
        endif
        jp flow_jump
_no_loop:
        rst RST_REPORT
        defb REPORT_NEXT

; NZ if the value of the loop at MEM is past its limit. Changes AF, BC, DE, HL.
        SECTION loop_is_over
loop_is_over:
        rst RST_CALC
        defb OP_RECALL + LOOP_LIMIT, OP_RECALL + LOOP_VALUE
        defb OP_RECALL + LOOP_STEP, OP_NEGATIVE, OP_JUMP_TRUE
        defb _compare - $
        defb OP_SWAP
_compare:
        defb OP_GREATER, OP_END
        jp calc_pop_sign
