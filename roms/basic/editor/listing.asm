; The automatic listing: the program from about line S_TOP on, moved as little as will
; bring the current line, E_PPC, into view.

; Makes the line after the current one current. Changes AF, BC, DE, HL.
        SECTION listing_keys
listing_down:
        ld hl,(E_PPC)
        inc hl
        call listing_find_near
        jr listing_select

; Makes the line before the current one current. Changes AF, BC, DE, HL.
listing_up:
        ld hl,(E_PPC)
        call prog_find
        ex de,hl

; Makes the line at HL current, if there is one, and lists. In INPUT it does nothing.
listing_select:
        bit FLAGX_INPUT,(iy+FLAGX-SYSVARS)
        ret nz
        call listing_number
        jr nc,_list
        ld (E_PPC),de
_list:  jp listing_show

; Finds the first line from the number HL on or, failing that, the last line.
; Out: as listing_number, for HL = that line. Changes BC.
        SECTION listing_number
listing_find_near:
        call prog_find
        ld a,(hl)
        cp PROGRAM_END
        jr c,listing_number
        ex de,hl

; Out: DE = the number of the line at HL; no carry at the program's end. Changes AF.
listing_number:
        ld d,(hl)
        inc hl
        ld e,(hl)
        dec hl
        ld a,d
        cp PROGRAM_END
        ret

; Clears the screen and lists as much as it and memory will hold.
; Changes AF, BC, DE, HL.
        SECTION listing_show
listing_show:
        ld de,(S_TOP)
        call listing_compare
        jr nc,_list
        ld de,(E_PPC)
_top:   ld (S_TOP),de
_list:  call editor_blank
        set FLAG_CLIP,(iy+FLAGS-SYSVARS)
        call listing_find_top
        ld bc,0                 ; the last line that was begun
_line:  push bc
        call list_header
        pop bc
        jp nc,screen_close
        bit FLAG_CLIPPED,(iy+FLAGS-SYSVARS)
        jr nz,_full
        push de
        call list_text
        pop bc
        bit FLAG_CLIPPED,(iy+FLAGS-SYSVARS)
        jr z,_line
_full:  call screen_close
        call listing_compare
        ret c                   ; what did not fit comes after the current line

        ; If the listing never reached the line above the current one, start from there.
        ; Otherwise start one line further on.
        push bc
        ld hl,(E_PPC)
        call prog_find
        ex de,hl
        call _try
        pop hl
        jr nc,_slide
        and a
        sbc hl,de
        jr c,_top
_slide: call listing_find_top
        call prog_next
        call _try
        jr c,_top
        ret

; Out: DE = the number of the line at HL; carry if it is past S_TOP but not past E_PPC.
_try:   call listing_number
        call listing_compare
        ccf
        ret nc
        ld hl,(S_TOP)
        and a
        sbc hl,de
        ret

; Out: HL = line S_TOP or, failing that, the one before. Changes AF, BC, DE.
        SECTION listing_find_top
listing_find_top:
        ld hl,(S_TOP)
        call prog_find
        ret z
        ex de,hl
        ret

; Out: Z if DE is the current line's number, carry if it is greater. Changes HL.
        SECTION listing_compare
listing_compare:
        ld hl,(E_PPC)
        and a
        sbc hl,de
        ret
