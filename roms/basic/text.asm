; Reading BASIC text at CH_ADD.

; Moves CH_ADD to the first character that is not a space: after HL, or from HL on.
; Out: A = the character, HL = CH_ADD. Changes F.
        SECTION text_after
text_after:
        inc hl
text_at:
        ld a,(hl)
        cp CH_SPACE
        jr z,text_after
        ld (CH_ADD),hl
        ret

; Steps over the character C, which must be the current one: else report C.
; text_expect_close does so for a closing bracket.
; Out: A = the next character, HL = CH_ADD. Changes F, C.
        SECTION text_expect
text_expect_close:
        ld c,CH_CLOSE
text_expect:
        rst RST_CHAR
        cp c
        jp nz,report_syntax
        rst RST_NEXT
        ret

; Steps DE to the next character of a name, over any spaces.
; Out: A = the character; carry if it is a letter or a digit.
        SECTION text_name_next
text_name_next:
        inc de
        ld a,(de)
        cp CH_SPACE
        jr z,text_name_next
        call text_is_letter
        ret c

; Carry if A is a digit. Changes F.
text_is_digit:
        cp CH_0
        ccf
        ret nc
        cp CH_9 + 1
        ret

; Carry if A is a letter. Changes F.
        SECTION text_is_letter
text_is_letter:
        cp CH_A
        ccf
        ret nc
        cp CH_Z + 1
        ret

; Z if A ends a statement. Changes F.
        SECTION text_is_end
text_is_end:
        cp CH_NEWLINE
        ret
