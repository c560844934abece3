; The restarts of the core, and its entry points that programs call by address.
; The contracts are in basic/platform.md.

        FIXED vector_report, RST_REPORT
        pop hl
        ld a,(hl)
        jp interp_raise
report_memory:
        rst RST_REPORT
        defb REPORT_MEMORY

        FIXED vector_print, RST_PRINT
        jp print_char
report_syntax:
        rst RST_REPORT
        defb REPORT_SYNTAX
report_range:
        rst RST_REPORT
        defb REPORT_RANGE

        FIXED vector_char, RST_CHAR
        ld hl,(CH_ADD)
        jp text_at
report_variable:
        rst RST_REPORT
        defb REPORT_VARIABLE

        FIXED vector_next, RST_NEXT
        ld hl,(CH_ADD)
        jp text_after
report_subscript:
        rst RST_REPORT
        defb REPORT_SUBSCRIPT

        FIXED vector_reserve, RST_RESERVE
        jp mem_reserve

        FIXED vector_statement_end, 0676h
interp_next:
        jp interp_advance

        FIXED vector_open, 099Eh
        jp mem_open

        FIXED vector_find_line, 09D8h
        jp prog_find

        FIXED vector_close, 0A60h
        jp mem_close
