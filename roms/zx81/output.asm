; Printing, to the screen or, while FLAG_PRINTER is set, to the printer.

; Prints the plain character or NEWLINE in A. Report 5 or 4. Changes AF.
        SECTION print_char
print_space:
        ld a,CH_SPACE
print_char:
        push hl
        push de
        push bc
        ld hl,FLAGS
        res FLAG_NO_SPACE,(hl)
        cp CH_SPACE
        jr nz,_send
        set FLAG_NO_SPACE,(hl)
_send:  bit FLAG_PRINTER,(hl)
        jr nz,_printer
        call screen_put
_done:  pop bc
        pop de
        pop hl
        ret
_printer:
        call printer_put
        jr _done

; Prints any code in A: a character, a token, or a query for the rest.
; Report 5 or 4. Changes AF.
print_code:
        bit 6,a
        jr z,print_char
        cp TK_PI + 1
        jr c,_token
        cp TK_QUOTE
        jr nc,_token
        ld a,CH_QUERY
        jr print_char
_token: jp token_print

; Prints the BC codes at DE. Report 5 or 4. Changes AF, BC, DE, HL.
        FIXED print_string, 0B6Bh
print_string:
        ld (X_PTR),de           ; which follows the text when a growing row moves it
_next:  ld a,b
        or c
        ret z
        dec bc
        ld hl,(X_PTR)
        ld a,(hl)
        inc hl
        ld (X_PTR),hl
        cp TK_QUOTE
        jr nz,_print
        ld a,CH_QUOTE
_print: call print_code
        jr _next

; Moves to row B, column C; the printer takes only the column.
; Report B, 5 or 4. Changes AF, BC, DE, HL.
        FIXED print_at, 08F5h
print_at:
        ld a,SCREEN_ROWS - 1
        sub b
        jr c,_range
        inc a
        ld b,a
        ld a,(DF_SZ)
        cp b
        jp nc,screen_full
        ld a,SCREEN_COLUMNS - 1
        sub c
_range: jp c,report_range
        bit FLAG_PRINTER,(iy+FLAGS-SYSVARS)
        jp nz,printer_locate
        add a,ROW_START - (SCREEN_COLUMNS - 1)
        ld c,a
        jp screen_locate

; Prints spaces up to the next half line, at least one. Changes AF, BC.
        SECTION print_tab
print_comma:
        call print_space
        ld bc,256 * (SCREEN_COLUMNS / 2 - 1)
        jr print_pad

; Prints spaces up to column A modulo 32. Changes AF, BC.
print_tab:
        ld c,a
        ld b,SCREEN_COLUMNS - 1

; Prints spaces until the column matches C in the bits that are set in B.
print_pad:
        ld a,ROW_START
        sub (iy+S_POSN-SYSVARS)
        bit FLAG_PRINTER,(iy+FLAGS-SYSVARS)
        call nz,printer_column
        xor c
        and b
        ret z
        call print_space
        jr print_pad

; Entry points for routines of the shared core.
        FIXED vector_token, 094Bh
        jp token_print

        FIXED vector_line_number, 0A98h
        jp list_number
