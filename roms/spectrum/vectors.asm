; Bytes that Spectrum programs rely on, beyond the entry points.

; Programs point I here for mode 2 interrupts, so that the vector reads FFFF.
        FIXED vector_table, 386Eh
        defs FONT - $, 0FFh

; Entry points that have no known place in the other builds.

; Raises the report L.
        FIXED vector_raise, 0055h
        ld a,l
        jp interp_raise

; Moves CH_ADD on by one, even to a space. Out: A = the character, HL = CH_ADD.
        FIXED vector_step, 0074h
        ld hl,(CH_ADD)
        inc hl
        ld (CH_ADD),hl
        ld a,(hl)
        ret

; Called, this calls the routine at HL.
        FIXED vector_call, 162Ch
        jp (hl)

        FIXED vector_finish, 1BB0h
        rst RST_REPORT
        defb REPORT_OK

        FIXED vector_next_number, ENTRY_NUMBER - 1
        rst RST_NEXT            ; and on into ENTRY_NUMBER

; Z while syntax is being checked.
        FIXED vector_checking, 2530h
        TEST_RUNNING
        ret

        VECTOR data_restore, 1E45h
        VECTOR mem_check, 1F05h
        VECTOR string_result, 2AB2h
