; Making room for a row: scrolling, the question "scroll?", and growing the lower screen.

; Moves to the position BC, first bringing its line into view.
; Out: BC, HL = where it now is. Reports 5 and D. Changes AF, DE.
        SECTION scroll_to_fit
scroll_to_fit:
        bit FLAG_PRINTER,(iy+FLAGS-SYSVARS)
        jr nz,_locate
        bit TV_LOWER,(iy+TV_FLAG-SYSVARS)
        jr nz,_lower
        ld a,b
        cp (iy+DF_SZ-SYSVARS)
        jr c,report_screen
        call z,scroll_upper
_locate:
        jp screen_locate
_lower: ld a,b
        cp LOWER_ROWS
        jr c,report_screen
        add a,(iy+DF_SZ-SYSVARS)
        cp SCREEN_ROWS + 1
        jr nc,_locate
        push bc
        call scroll_grow_lower
        pop bc
        jr _lower

report_screen:
        rst RST_REPORT
        defb REPORT_SCREEN

; Adds a row to the lower screen. It covers the upper screen as far as the print position,
; and from there on pushes it up.
scroll_grow_lower:
        ld b,(iy+DF_SZ-SYSVARS)
        inc (iy+DF_SZ-SYSVARS)
        ld hl,S_POSN+1
        ld a,b
        inc a
        cp (hl)
        jp c,scroll_rows
        inc (hl)
        call scroll_all

; Sets DF_CC from S_POSN. Changes AF, B, DE, HL.
scroll_follow:
        ld b,(iy+S_POSN+1-SYSVARS)
        call screen_line_address
        ld a,ROW_START
        sub (iy+S_POSN-SYSVARS)
        ld e,a
        ld d,0
        add hl,de
        ld (DF_CC),hl
        ret

; Scrolls for the upper screen, asking first once a screenful has gone by.
; Out: B = its last line. Keeps C.
        SECTION scroll_upper
scroll_upper:
        push bc
        bit TV_AUTO_LIST,(iy+TV_FLAG-SYSVARS)
        jr z,_count
        call listing_overflow
        jr _scroll
_count: ld hl,SCR_CT
        dec (hl)
        jr nz,_scroll
        ld a,SCREEN_ROWS
        sub b
        ld (hl),a
        call scroll_ask
_scroll:
        call scroll_unasked
        ld a,b
        pop bc
        ld b,a
        ret

; Scrolls for the upper screen. Out: BC = the start of its last line.
scroll_unasked:
        call scroll_all
        ld b,(iy+DF_SZ-SYSVARS)
        inc b
        call screen_line_address ; the new row came from the lower screen: swap colours back
        call colour_address
        ld a,(hl)
        push af
        ld a,(ATTR_P)
        call screen_fill
        pop af
        ld hl,ATTRIBUTES + (SCREEN_ROWS - 1) * SCREEN_COLUMNS
        jp screen_fill

; Asks "scroll?", and gives report D for no. Keeps the channel and its colours.
        SECTION scroll_ask
scroll_ask:
        ld hl,(ATTR_T)
        push hl
        ld a,(P_FLAG)
        push af
        ld hl,(CURCHL)
        push hl
        ld de,scroll_question
        call screen_prompt
        ld hl,scroll_refusals
        ld bc,scroll_question - scroll_refusals
        cpir
        jr z,report_break
        pop hl
        ld (CURCHL),hl
        res TV_LOWER,(iy+TV_FLAG-SYSVARS)
        res FLAGS2_KEYBOARD,(iy+FLAGS2-SYSVARS)
        pop af
        pop hl
        jp colour_store

report_break:
        rst RST_REPORT
        defb REPORT_BREAK

scroll_refusals:
        defb "nN", CH_SPACE, TK_STOP
scroll_question:
        defb 80h, "scroll", '?' + 80h

; Shows the first message of the table DE on the lower screen until a key is pressed.
; Out: A = the key; channel K is current. Changes F, BC, DE, HL.
        SECTION screen_prompt
screen_prompt:
        push de
        ld a,STREAM_LOWER
        call stream_select
        pop de
        xor a
        call print_message
        set TV_CLEAR_LOWER,(iy+TV_FLAG-SYSVARS)
        set FLAG_L_MODE,(iy+FLAGS-SYSVARS)
        jp channel_wait

; Moves the whole display up a row, and clears the last. Changes AF, BC, DE, HL.
        ENTRY scroll_all, ENTRY_SCROLL
scroll_all:
        ld b,SCREEN_ROWS - 1

; The same for the last B rows alone, which may be none.
scroll_rows:
        inc b
        call screen_line_address
        jr _count
_row:   push bc
        ex de,hl
        call screen_line_address
        push hl
        ld a,GLYPH_ROWS
_dots:  call scroll_copy
        inc h
        inc d
        dec a
        jr nz,_dots
        dec h
        dec d
        call colour_address
        ex de,hl
        call colour_address
        ex de,hl
        call scroll_copy
        pop hl
        pop bc
_count: djnz _row
        inc b
        jp screen_clear_rows

; Copies a row's worth of bytes from HL to DE. Changes F, BC.
        SECTION scroll_copy
scroll_copy:
        push hl
        push de
        ld bc,SCREEN_COLUMNS
        ldir
        pop de
        pop hl
        ret
