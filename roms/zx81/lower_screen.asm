; What the editor needs of the screen. It draws with FLAG_CLIP set, so that a lack of
; rows or of memory is noted instead of reported.

; Clears the screen for an automatic listing. Changes AF, BC, DE, HL.
        SECTION screen_open_upper
screen_open_upper:
        set FLAG_CLIP,(iy+FLAGS-SYSVARS)
        jp stmt_cls

; Clears the lower screen, and prints next on its second row. Changes AF, BC, DE, HL.
        SECTION screen_open_lower
screen_open_lower:
        ld hl,DF_SZ
        ld a,(hl)
        sub LOWER_ROWS
        cp SCREEN_ROWS - LOWER_ROWS + 1
        jr c,_sound
        ld (hl),LOWER_ROWS      ; programs poke DF_SZ to reach all 24 rows
_sound: ld b,(hl)
        ld hl,FLAGS
        set FLAG_CLIP,(hl)
        set FLAG_LOWER,(hl)
        call screen_clear
        res FLAG_CLIPPED,(iy+FLAGS-SYSVARS)
        ld a,CH_NEWLINE
        jp screen_put

; Prints next on the last row, over whatever a program has left there.
; Changes AF, BC, D, HL.
screen_open_report:
        ld hl,FLAGS
        set FLAG_CLIP,(hl)
        set FLAG_LOWER,(hl)
        ld b,1
        jp screen_locate_row

; Ends drawing on the lower screen.
; Out: carry if the text did not fit and is to be drawn again, on a lower screen that
; has taken one more row (and its memory) from the upper. Changes AF, HL.
        SECTION screen_close_lower
screen_close_lower:
        call screen_close
        ret z
        ld hl,DF_SZ
        ld a,(hl)
        cp SCREEN_ROWS
        ret nc
        inc (hl)
        ret

; Ends drawing. Out: NZ if anything was dropped; carry clear. Changes A, HL.
screen_close:
        ld hl,FLAGS
        ld a,(hl)
        res FLAG_CLIP,(hl)
        res FLAG_CLIPPED,(hl)
        res FLAG_LOWER,(hl)
        and 1 << FLAG_CLIPPED
        ret

; Clears the lower screen and gives it its usual size. Changes AF, BC, DE, HL.
        SECTION screen_shrink_lower
screen_shrink_lower:
edit_emptied:
        call screen_open_lower
        ld (iy+DF_SZ-SYSVARS),LOWER_ROWS
        jp screen_close

; Prints the cursor, K, L, F or G. Changes AF.
        SECTION screen_cursor
screen_cursor:
        ld a,(MODE)
        cp MODE_FUNCTION
        ld a,LETTER + 'F'
        jr z,screen_mark
        ld a,LETTER + 'G'
        jr nc,screen_mark
        ld a,LETTER + 'K'
        bit FLAG_L_MODE,(iy+FLAGS-SYSVARS)
        jr z,screen_mark
        ld a,LETTER + 'L'
        jr screen_mark

; Prints the marker of a syntax error. Changes AF.
screen_fault:
        ld a,LETTER + 'S'

; Prints A in inverse, without any effect on the spacing of keywords. Changes AF.
screen_mark:
        push hl
        push de
        push bc
        or CH_INVERSE
        call screen_put
        pop bc
        pop de
        pop hl
        ret
