; The two keywords that 128 BASIC has in place of its last two graphics.

MOST_STRINGS    equ 8
PAGING_LOCK     equ 00100000b

; Reads and obeys the statement whose token is C. Changes AF, BC, DE, HL.
        ANNEX extra_statement
extra_statement:
        call extra_expect_128
        ld a,c
        cp TK_PLAY
        jr z,_play
        cp TK_SPECTRUM
        jr nz,extra_refuse
        call syntax_stop
        ld a,PAGING_BASIC + PAGING_LOCK
        ld bc,PORT_PAGING
        out (c),a
        res FLAG_128,(iy+FLAGS-SYSVARS)
        rst RST_REPORT
        defb REPORT_OK

_comma: rst RST_NEXT
        jr _string
_play:  ld e,0
_string:
        inc e
        push de
        call expr_string
        pop de
        cp CH_COMMA
        jr z,_comma
        ld a,MOST_STRINGS
        cp e
        jr c,extra_refuse
        call syntax_stop
        jp annex_play

; Report C in 48 BASIC. Changes F.
extra_expect_128:
        bit FLAG_128,(iy+FLAGS-SYSVARS)
        ret nz
extra_refuse:
        rst RST_REPORT
        defb REPORT_SYNTAX

; Prints the code A of a line's text. Changes AF.
        ANNEX extra_list_code
extra_list_code:
        bit FLAG_128,(iy+FLAGS-SYSVARS)
        jr z,_plain
        cp TK_PLAY
        jr z,_keyword
        cp TK_SPECTRUM
        jr z,_keyword
_plain: jp print_char
_keyword:
        push de
        ld de,_names
        sub TK_SPECTRUM
        push af
        bit FLAG_NO_SPACE,(iy+FLAGS-SYSVARS)
        call z,print_space
        pop af
        call print_message
        pop de
        ret
_names: defb NAME_END
        SPELL "SPECTRUM", ' '
        SPELL "PLAY", ' '
