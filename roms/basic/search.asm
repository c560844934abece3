; Finding statements in the program's text without running them.

; Moves HL to the colon, THEN or NEWLINE that ends the statement it is in.
; Out: A = that character. Changes F.
        SECTION search_statement_end
search_statement_end:
        dec hl
_each:  inc hl
        ld a,(hl)
        cp CH_COLON
        ret z
        jr nc,_high
        cp CH_NEWLINE
        ret z
        cp CH_NUMBER
        jr z,_value
        cp CH_QUOTE
        jr nz,_each
_quoted:
        inc hl
        ld a,(hl)
        cp CH_QUOTE
        jr z,_each
        cp CH_NEWLINE
        jr nz,_quoted
        ret
_high:  cp TK_THEN
        jr nz,_each
        ret
_value:
        rept NUMBER_SIZE
        inc hl
        endm
        jr _each

; Looks for a statement that starts with the token E, after the one that HL is in.
; In and out: D = the statement's number, NEWPPC = its line's; BC = the line after,
; or B = 0 if that is not known.
; Out: carry at the program's end; else HL = the token. Changes AF.
        SECTION search
search_after:
        call search_statement_end

; The same, where HL is at the end of a statement or the byte before a line.
search_from:
        ld a,(hl)
        cp CH_COLON
        jr z,_statement
        cp TK_THEN
        jr z,_statement
        inc hl
        inc b
        dec b
        jr z,_line
        ld h,b                  ; machine code in a REM may hold a NEWLINE
        ld l,c
_line:
        if HAS_CARTRIDGES
        call cartridge_follow
        else
        ld a,(hl)
        endif
        cp PROGRAM_END
        ccf
        ret c
        ld (NEWPPC+1),a
        inc hl
        ld a,(hl)
        ld (NEWPPC),a
        call mem_word_after
        push hl
        add hl,bc
        ld b,h
        ld c,l
        pop hl
        dec hl
        ld d,0
_statement:
        inc d
        call text_skip_after
        cp e
        ret z
        jr search_after
