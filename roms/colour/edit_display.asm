; The edit line on the colour machines: where it is kept and how it is drawn.
; A command lies at E_LINE and a reply to INPUT at WORKSP. K_CUR is the
; character after the cursor.

; Empties the edit line. It asks for no memory, since it must work after report 4.
; Changes F, HL.
        SECTION edit_clear
edit_clear:
        ld hl,0
        ld (X_PTR),hl
        call syntax_start
        jp z,mem_clear_edit
        ld (K_CUR),hl
        ld (hl),CH_NEWLINE
        inc hl
        ld (STKBOT),hl
        jp mem_clear_stack

; Out: HL = the character after the cursor, DE = how many lie before it. Changes F.
        SECTION edit_at_cursor
edit_at_cursor:
        call syntax_start
        ex de,hl
        ld hl,(K_CUR)
        and a
        sbc hl,de
        ex de,hl
        add hl,de
        ret

; Puts the cursor DE characters into the line. Changes HL.
edit_set_cursor:
        push af
        call syntax_start
        add hl,de
        ld (K_CUR),hl
        pop af
        ret

; Clears the lower screen and prints there next. Changes AF, BC, DE, HL.
        SECTION edit_open_lower
edit_open_lower:
        call screen_clear_lower
        res TV_CLEAR_LOWER,(iy+TV_FLAG-SYSVARS)
        ld a,STREAM_LOWER
        call stream_select

; Notes that nothing after the print position needs rubbing out. Changes HL.
edit_forget_drawing:
        ld hl,(S_POSNL)
        ld (ECHO_E),hl
edit_emptied:                   ; the next drawing rubs the old line out
        ret

; Readies list_track for the edit line. Changes F.
        SECTION edit_track_start
edit_track_start:
        call list_track_start
        bit FLAGX_INPUT,(iy+FLAGX-SYSVARS)
        ret z
        set FLAG_L_PRINTED,(iy+FLAGS-SYSVARS)
        ret

; Draws the line at the print position, and leaves that where it was.
; Changes AF, BC, DE, HL.
        SECTION edit_draw
edit_draw:
        ld hl,(S_POSNL)
        push hl
        call edit_paint
        pop bc
        ld hl,(ECHO_E)
        push hl
        call screen_locate
        pop hl
        ld (ECHO_E),hl
        ret

; Draws the finished line with no cursor, and prints next after it.
edit_echo:
        ld (iy+K_CUR+1-SYSVARS),0
        call edit_paint
        ld bc,(ECHO_E)
        jp screen_locate

; Prints the line, and spaces over what is left of the last drawing. Sets ECHO_E to
; the line's end. Changes AF, BC, DE, HL.
edit_paint:
        ld hl,(ECHO_E)
        push hl
        ld hl,edit_print
        call editor_try
        call c,edit_rasp
        call colour_temporary
        ld hl,0
        ld (X_PTR),hl
        pop de
        ld bc,(S_POSNL)
_blank: ld hl,(S_POSNL)         ; which falls as printing goes on
        scf
        sbc hl,de
        jr c,_done
        call print_space
        jr _blank
_done:  ld (ECHO_E),bc
        ret

; Prints the line with its cursor, and a marker at X_PTR. Changes AF, BC, DE, HL.
        SECTION edit_print
edit_print:
        set FLAG_NO_SPACE,(iy+FLAGS-SYSVARS)
        call edit_track_start
        call syntax_start
_next:  ld de,(X_PTR)
        call _is_here
        ld a,'?'
        call z,edit_mark
        ld de,(K_CUR)
        call _is_here
        call z,edit_cursor
        ld a,(hl)
        inc hl
        cp CH_NEWLINE
        ret z
        cp CH_NUMBER
        jr z,_value
        call list_code
        jr _next
_value: ld de,NUMBER_SIZE
        add hl,de
        jr _next
_is_here:
        ld a,l
        cp e
        ret nz
        ld a,h
        cp d
        ret

; Prints the cursor: E, G, K, C or L. Changes AF.
edit_cursor:
        ld a,'E'
        bit 0,(iy+MODE-SYSVARS)
        jr nz,edit_mark
        ld a,'G'
        bit 1,(iy+MODE-SYSVARS)
        jr nz,edit_mark
        ld a,'K'
        bit FLAG_L_MODE,(iy+FLAGS-SYSVARS)
        jr z,edit_mark
        ld a,'C'
        bit FLAGS2_CAPS,(iy+FLAGS2-SYSVARS)
        jr nz,edit_mark
        ld a,'L'

; Prints A flashing. Changes AF.
edit_mark:
        push hl
        ld hl,(ATTR_T)          ; and MASK_T
        push hl
        set 7,l
        res 7,h
        ld (ATTR_T),hl
        ld h,(iy+P_FLAG-SYSVARS)
        ld (iy+P_FLAG-SYSVARS),0
        rst RST_PRINT
        ld (iy+P_FLAG-SYSVARS),h
        pop hl
        ld (ATTR_T),hl
        pop hl
        ret
