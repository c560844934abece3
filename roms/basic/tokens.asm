; Spelling out tokens.

; Prints the token A. A word from TK_OR up has a space before it, unless one is there
; already. Any word from TK_SPACED up has one after it. Changes AF.
        SECTION token_print
token_print:
        push hl
        push bc
        ld l,a
        if HAS_EXTRA_KEYWORDS
        cp TK_FIRST_SPELT
        jr nc,_find
        ld l,TK_OR              ; the extra ones are spaced as it is
        endif
_find:  call token_find
        ld a,l
        cp TK_OR
        jr c,_spell
        ld a,(bc)
        cp CH_A
        jr c,_spell
        bit FLAG_NO_SPACE,(iy+FLAGS-SYSVARS)
        call z,print_space
_spell: ld a,(bc)
        and 7Fh
        ld h,a
        rst RST_PRINT
        ld a,(bc)
        inc bc
        rla
        jr nc,_spell

        ld a,l
        cp TK_SPACED
        jr c,_done
        ld a,h
        cp CH_DOLLAR
        jr z,_space
        cp CH_A
_space: call nc,print_space
_done:  pop bc
        pop hl
        ret

; Out: BC = the spelling of the token A, with bit 7 set on its last character. Changes AF.
        SECTION token_find
token_find:
        push hl
        ld b,a                  ; the few tokens below TK_FIRST_SPELT follow the rest
        sub TK_FIRST_SPELT
        if HAS_EXTRA_KEYWORDS
        jr nc,_index
        ld a,b
        sub TK_ON_ERR - 1
        jr nc,_extra
        xor a                   ; DELETE
_extra: add a,100h - TK_FIRST_SPELT
        else
        jr c,_count
        endif
_index: ld b,a
_count: inc b
        ld hl,keyword_names
        jr _counted
_skip:  bit 7,(hl)
        inc hl
        jr z,_skip
_counted:
        djnz _skip
        ld b,h
        ld c,l
        pop hl
        ret
