; Spelling out tokens.

; Prints the token A. A word from TK_OR up has a space before it, unless one is there
; already. Any word from TK_SPACED up has one after it. Changes AF.
        SECTION token_print
token_print:
        push hl
        push bc
        ld c,a
        sub TK_FIRST_SPELT
        jr nc,_count
        ld a,c                  ; the few tokens below that follow the rest in keyword_names
        if HAS_EXTRA_KEYWORDS
        ld c,TK_OR              ; they are spaced as it is
        sub TK_ON_ERR - 1
        jr nc,_extra
        xor a                   ; DELETE
_extra: add a,100h - TK_FIRST_SPELT
        endif
_count: ld b,a
        inc b
        ld hl,keyword_names
        jr _counted
_skip:  bit 7,(hl)
        inc hl
        jr z,_skip
_counted:
        djnz _skip

        ld a,c
        cp TK_OR
        jr c,_spell
        ld a,(hl)
        cp CH_A
        jr c,_spell
        bit FLAG_NO_SPACE,(iy+FLAGS-SYSVARS)
        call z,print_space
_spell: ld a,(hl)
        and 7Fh
        ld b,a
        rst RST_PRINT
        bit 7,(hl)
        inc hl
        jr z,_spell

        ld a,c
        cp TK_SPACED
        jr c,_done
        ld a,b
        cp CH_DOLLAR
        jr z,_space
        cp CH_A
_space: call nc,print_space
_done:  pop bc
        pop hl
        ret
