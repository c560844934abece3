; The entry points of the core that programs call by address.
; The contracts are in platform.md and basic/platform.md.

; Where a report and the program's end arrive.
        ENTRY vector_halt, ENTRY_REPORT
interp_report:
        jp interp_halt

; Where a statement ends.
        ENTRY vector_statement_end, ENTRY_STATEMENT_END
interp_next:
        jp interp_advance

; Where machine code returns from USR.
        ENTRY vector_push_bc, ENTRY_PUSH_BC
usr_return:
        jp calc_push_bc

        if ENTRY_OPEN_ONE
        FIXED vector_open_one, ENTRY_OPEN_ONE
        ld bc,1                 ; and on into ENTRY_OPEN
        endif

        if ENTRY_NEXT_PAIR
        FIXED vector_pair, ENTRY_NEXT_PAIR
        rst RST_NEXT
        jp expr_pair
        endif

        if ENTRY_NONSENSE
        FIXED vector_nonsense, ENTRY_NONSENSE
        rst RST_REPORT
        defb REPORT_SYNTAX
        endif

; As calc_pop_a and calc_pop_bc. Out, too: HL = the value now on top, DE = STKEND.
        ENTRY vector_pop_a, ENTRY_POP_A
        call calc_pop_a
        jp vector_popped

        ENTRY vector_pop_bc, ENTRY_POP_BC
        call calc_pop_bc
vector_popped:
        push af
        call calc_top
        pop af
        ret

; Out: BC = 65535 less the free bytes.
        ENTRY vector_free, ENTRY_FREE
        call mem_free
        ld a,h
        cpl
        ld b,a
        ld a,l
        cpl
        ld c,a
        ret

        VECTOR mem_open, ENTRY_OPEN
        VECTOR mem_clear_edit, ENTRY_CLEAR_EDIT
        VECTOR mem_clear_work, ENTRY_CLEAR_WORK
        VECTOR mem_clear_stack, ENTRY_CLEAR_STACK
        VECTOR mem_close_span, ENTRY_CLOSE_SPAN
        VECTOR mem_close, ENTRY_CLOSE
        VECTOR prog_find, ENTRY_FIND_LINE
        VECTOR interp_resume, ENTRY_RESUME
        VECTOR editor_after_message, ENTRY_EDIT
        VECTOR stmt_goto, ENTRY_GOTO
        VECTOR stmt_run, ENTRY_RUN
        VECTOR expr_evaluate, ENTRY_EVALUATE
        VECTOR expr_number, ENTRY_NUMBER
        VECTOR expr_string, ENTRY_STRING
        VECTOR calc_push, ENTRY_PUSH
        VECTOR calc_push_a, ENTRY_PUSH_A
        VECTOR calc_push_string, ENTRY_PUSH_STRING
        VECTOR calc_pop_string, ENTRY_POP_STRING
        VECTOR calc_pop_byte, ENTRY_POP_BYTE
        VECTOR calc_pop_unsigned, ENTRY_POP_UNSIGNED
        VECTOR output_pop_pair, ENTRY_POP_PAIR
        VECTOR calc_print, ENTRY_PRINT_NUMBER
