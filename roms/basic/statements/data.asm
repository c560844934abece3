; READ, DATA and RESTORE. DATADD is at the character after the last item read, or
; just before the line to search from. Each routine changes AF, BC, DE, HL.

; READ: report E if there is no item left, C if it has the wrong type.
        SECTION stmt_read
data_another:
        rst RST_NEXT
stmt_read:
        call assign_target
        TEST_RUNNING
        call nz,data_assign
        rst RST_CHAR
        cp CH_COMMA
        jr z,data_another
        ret

; Gives the next item to the target.
data_assign:
        rst RST_CHAR
        ld (X_PTR),hl           ; which follows a direct command as the variables grow
        ld hl,(DATADD)
        ld a,(hl)
        cp CH_COMMA
        jr z,_item
        ld b,0
        ld e,TK_DATA
        call search_from
        jr c,_none
_item:  call text_after
        call assign_expression
        rst RST_CHAR
        ld (DATADD),hl
        jp assign_resume
_none:  rst RST_REPORT
        defb REPORT_DATA

; DATA: its items are checked, and passed over when running.
        SECTION stmt_data
stmt_data:
        TEST_RUNNING
        jr nz,data_pass
_item:  call expr_evaluate
        cp CH_COMMA
        ret nz
        rst RST_NEXT
        jr _item

; Moves CH_ADD to the end of this statement.
data_pass:
        rst RST_CHAR
        call search_statement_end
        ld (CH_ADD),hl
        ret

; RESTORE, to the stacked line number.
        SECTION stmt_restore
stmt_restore:
        call calc_pop_unsigned

; Makes READ go on from line BC.
data_restore:
        if HAS_CARTRIDGES
        call cartridge_find_data
        else
        call prog_find_bc
        endif
        dec hl
        ld (DATADD),hl
        ret
