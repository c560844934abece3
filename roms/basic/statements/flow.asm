; Statements that choose the next line. Each changes AF, BC, DE, HL.

FLOW_LIMIT      equ 0F000h      ; so there is no going back to a direct command
GOSUB_ROOM      equ 6           ; what must be left, so that endless recursion stops here

; RUN, from the stacked line number.
        SECTION stmt_run
stmt_run:
        call stmt_goto
        jp vars_clear

; CONT.
        SECTION stmt_goto
stmt_cont:
        ld bc,(OLDPPC)
        jr flow_jump

; GOTO the stacked line number.
stmt_goto:
        call calc_pop_unsigned

; Makes the first line from number BC on the next to run: report B from FLOW_LIMIT up.
flow_jump:
        ld a,b
        cp high FLOW_LIMIT
        jp nc,report_range
        call prog_find_bc
        ld (NXTLIN),hl
        ret

; GOSUB: the number of this line, plus 1, goes under the word at ERR_SP.
        SECTION stmt_gosub
stmt_gosub:
        ld hl,(PPC)
        inc hl
        ex (sp),hl
        push hl
        ld (ERR_SP),sp
        call stmt_goto
        ld bc,GOSUB_ROOM
        jp mem_check

; RETURN.
        SECTION stmt_return
stmt_return:
        pop de
        pop bc
        ld a,b
        cp GOSUB_END
        jr z,_empty
        push de
        ld (ERR_SP),sp
        jp flow_jump
_empty: push bc
        push de
        rst RST_REPORT
        defb REPORT_RETURN

; IF.
        SECTION stmt_if
stmt_if:
        call expr_number
        ld c,TK_THEN
        call text_expect
        TEST_RUNNING
        jr z,_then
        call fn_pop_truth
        ret z
_then:  jp interp_statement

; STOP.
        SECTION stmt_stop
stmt_stop:
        rst RST_REPORT
        defb REPORT_STOP

; REM: while checking, passes the rest of the line.
        SECTION stmt_rem
stmt_rem:
        TEST_RUNNING
        ret nz
_skip:  cp CH_NEWLINE
        ret z
        rst RST_NEXT
        jr _skip
