; The automatic listing: the program from line S_TOP on. It scrolls until the current
; line, E_PPC, is in view, and stops when the screen is full after that.

LISTING_REACH   equ 704         ; it starts at most this many bytes before the current line
LISTING_SCROLLS equ BERG        ; not 0 until the current line has been passed

; Clears the screen and lists. Changes AF, BC, DE, HL.
        SECTION listing_show
listing_show:
        ld (iy+DF_SZ-SYSVARS),LOWER_ROWS
        call screen_clear_all
        set FLAGS2_SCREEN_USED,(iy+FLAGS2-SYSVARS)
        ld a,STREAM_SCREEN
        call stream_select
        set TV_AUTO_LIST,(iy+TV_FLAG-SYSVARS)
        call _list
        res TV_AUTO_LIST,(iy+TV_FLAG-SYSVARS)
        jp edit_open_lower

_list:  ld (LIST_SP),sp
        call listing_choose_top
_line:  call listing_number
        ret nc
        push hl
        call listing_compare
        pop hl
        ccf
        sbc a,a
        ld (LISTING_SCROLLS),a
        call list_header
        call list_text
        ld a,(S_POSN+1)
        cp (iy+DF_SZ-SYSVARS)
        jr nz,_line
        ld a,(LISTING_SCROLLS)
        and a
        ret z
        push hl                 ; the screen is full, so next time start a line further on
        ld hl,(S_TOP)
        inc hl
        call prog_find
        call listing_set_top
        pop hl
        jr _line

; The screen driver calls this before it scrolls a listing. It returns only if the
; listing is to go on. Changes AF.
listing_overflow:
        ld a,(LISTING_SCROLLS)
        and a
        ret nz
        ld sp,(LIST_SP)
        ret

; Moves S_TOP to within reach of the current line. Out: HL = the line to start from.
; Changes AF, BC, DE.
        SECTION listing_choose_top
listing_choose_top:
        ld de,(S_TOP)
        call listing_compare
        ld hl,(E_PPC)
        jr nc,_above
        ld (S_TOP),hl
_above: call prog_find
        ld de,-LISTING_REACH
        add hl,de
        push hl
        ld hl,(S_TOP)
        call prog_find
        pop bc
        jr z,_reach
        ex de,hl                ; no such line: take the one before
_reach: push hl
        and a
        sbc hl,bc
        pop hl
        ret nc
        call prog_next
        call listing_set_top
        jr _reach

; Makes the line at HL the top one, unless it is the program's end. Changes AF, DE.
listing_set_top:
        call listing_number
        ret nc
        ld (S_TOP),de
        ret
