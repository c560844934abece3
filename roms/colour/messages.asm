; Printing text through the current channel.

; Prints the BC codes at DE. Changes AF, BC, DE.
        SECTION print_string
print_string:
        ld a,b
        or c
        ret z
        ld a,(de)
        call print_char
        inc de
        dec bc
        jr print_string

; Prints a space. Changes AF.
        SECTION print_space
print_space:
        ld a,CH_SPACE
        jp print_char

; Prints entry A of the table at DE. Each entry ends with bit 7 set, and so does the
; byte before the first. Changes AF, DE.
        ENTRY print_message, ENTRY_MESSAGE
print_message:
        call message_find
_spell: ld a,(de)
        and 7Fh
        rst RST_PRINT
        ld a,(de)
        inc de
        rla
        jr nc,_spell
        ret

; Out: DE = entry A of such a table at DE. Changes AF.
        ENTRY message_find, ENTRY_FIND_MESSAGE
message_find:
        ex de,hl
        inc a
_skip:  bit 7,(hl)
        inc hl
        jr z,_skip
        dec a
        jr nz,_skip
        ex de,hl
        ret

; Programs enter a byte late, too.
        ENTRY vector_print_string, ENTRY_PRINT_STRING
        nop
        jp print_string

        VECTOR list_number, ENTRY_LINE_NUMBER
