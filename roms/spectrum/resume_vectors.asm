; Snapshots, and tapes that hold all of memory, were made under the original ROM. Their PC and
; their machine stack lead to its addresses. These are the ones from which we can go on.

RESUME_CHANNEL  equ 15FEh       ; on the stack while a channel's routine runs, above the caller's HL'
RESUME_DEPTH    equ 8           ; words to search for it

; Between a statement's arguments and its routine, whose address is in that ROM: it is not run.
        FIXED resume_arguments, 1C10h
        pop bc
        ret

; In the drawing of a character, anywhere among these NOPs. The character stays unfinished.
        FIXED resume_glyph, 0B85h
        PAD_TO ENTRY_COLOUR_CELL - 3
        jp resume_printing

; Returns from RST_PRINT, whose caller's registers are in the other set.
        SECTION resume_printing
resume_printing:
        ld b,RESUME_DEPTH
_word:  pop de
        ld hl,RESUME_CHANNEL
        and a
        sbc hl,de
        jr z,_found
        djnz _word
        jp start_reset
_found: pop hl
        exx
        ret

; Between two characters of a string, with BC more at DE.
        FIXED resume_string, ENTRY_PRINT_STRING + 7
        jp print_string
