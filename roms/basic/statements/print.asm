; PRINT and LPRINT. Each routine changes AF, BC, DE, HL.

; LPRINT.
        SECTION stmt_print
stmt_lprint:
        TEST_RUNNING
        jr z,stmt_print
        set FLAG_PRINTER,(iy+FLAGS-SYSVARS)

; PRINT: items with separators between them. Unless a separator comes last, it ends
; the row. In: A = the current character.
stmt_print:
        call text_is_end
        jr z,_end_row
_item:  call output_separator
        jr z,_separated
        call output_item
        call output_separator
        jr nz,_end_row
_separated:
        rst RST_NEXT
        call text_is_end
        jr nz,_item
        ret
_end_row:
        call syntax_stop
        ld a,CH_NEWLINE
        rst RST_PRINT
        ret

; Obeys the current character if it is a separator.
; Out: Z if it was; otherwise A = the character.
        SECTION output_separator
output_separator:
        rst RST_CHAR
        cp CH_SEMICOLON
        ret z
        cp CH_COMMA
        ret nz
        TEST_RUNNING
        call nz,print_comma
        xor a
        ret

; Prints the item that starts with the current character, A.
        SECTION output_item
output_item:
        cp TK_AT
        jr z,_at
        cp TK_TAB
        jr z,_tab
        call expr_evaluate
        call syntax_stop
        TEST_NUMERIC
        jp nz,calc_print
        call calc_pop_string
        jp print_string
_at:    rst RST_NEXT
        call expr_pair
        call syntax_stop
        call _place
        push bc
        call _place
        pop bc
        ld b,a
        jp print_at
_tab:   rst RST_NEXT
        call expr_integer
        call syntax_stop
        ld a,c
        inc b
        djnz _range
        jp print_tab
_place: call calc_pop_a         ; the sign is dropped
        ret nc
_range: rst RST_REPORT
        defb REPORT_RANGE
