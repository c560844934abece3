; The edit line: text from E_LINE up to a NEWLINE. The cursor is not part of the text;
; EDIT_CURSOR counts the characters before it, and so holds when memory moves.

; Empties the edit line. It asks for no memory, since it must work after report 4.
; Changes HL.
        SECTION edit_clear
edit_clear:
        call mem_clear_work
        ld (hl),CH_NEWLINE
        inc hl
        ld (STKBOT),hl
        ld (STKEND),hl
        ld hl,0
        ld (EDIT_CURSOR),hl
        ld (X_PTR),hl
        ret

; Draws the edit line, with its cursor and any fault at X_PTR, and waits for a key.
; Out: A = the key. Changes F, BC, DE, HL.
        SECTION edit_read_key
edit_read_key:
        call edit_choose_mode
_draw:  call screen_open_lower
        ld de,0
_next:  ld hl,(EDIT_CURSOR)
        and a
        sbc hl,de
        call z,screen_cursor
        call edit_address
        ld bc,(X_PTR)
        sbc hl,bc
        call z,screen_fault
        call edit_address
        ld a,(hl)
        cp CH_NEWLINE
        jr z,_drawn
        call print_code
        inc de
        bit FLAG_CLIPPED,(iy+FLAGS-SYSVARS)
        jr z,_next
_drawn: call screen_close_lower
        jr c,_draw
        ld hl,0
        ld (X_PTR),hl
        jp keyboard_read

; Sets FLAG_L_MODE unless a statement could start at the cursor. Changes AF, BC, DE, HL.
        SECTION edit_choose_mode
edit_choose_mode:
        ld hl,FLAGS
        res FLAG_L_MODE,(hl)
        call edit_at_cursor
_back:  ld a,d
        or e
        jr z,_start
        dec de
        dec hl
        ld a,(hl)
        cp TK_THEN
        ret z
        cp CH_Z + 1
        jr c,_back
        jr _letters
_start: bit FLAGX_INPUT,(iy+FLAGX-SYSVARS)
        ret z
_letters:
        set FLAG_L_MODE,(iy+FLAGS-SYSVARS)
        ret

; Out: DE = EDIT_CURSOR, HL = the character after the cursor; carry clear.
        SECTION edit_at_cursor
edit_at_cursor:
        ld de,(EDIT_CURSOR)

; Out: HL = the character DE places into the line; carry clear.
edit_address:
        ld hl,(E_LINE)
        add hl,de
        ret

; Obeys the key A. Out: carry if it is NEWLINE. Changes AF, BC, DE, HL.
        SECTION edit_obey
edit_obey:
        cp CH_NEWLINE
        scf
        ret z
        call _dispatch
        and a
        ret
_dispatch:
        cp KEY_NONE
        ret z
        cp KEY_LEFT
        jp z,edit_left
        cp KEY_RIGHT
        jp z,edit_right
        cp KEY_RUBOUT
        jp z,edit_rubout
        cp KEY_EDIT
        jp z,edit_recall
        cp KEY_UP
        jp z,listing_up
        cp KEY_DOWN
        jp z,listing_down
        jp edit_insert

; Puts A before the cursor, if there is memory for it. Changes AF, BC, DE, HL.
        SECTION edit_keys
edit_insert:
        ld bc,1
        call editor_room
        ret nc
        call edit_at_cursor
        call mem_open
        ld (de),a

; Moves the cursor right, unless it is at the end. Changes AF, DE, HL.
edit_right:
        call edit_at_cursor
        ld a,(hl)
        cp CH_NEWLINE
        ret z
        inc de
        jr edit_set_cursor

; Moves the cursor left. Out: Z if it was at the start. Changes A, DE.
edit_left:
        ld de,(EDIT_CURSOR)
        ld a,d
        or e
        ret z
        dec de
edit_set_cursor:
        ld (EDIT_CURSOR),de
        ret

; Removes the character before the cursor. Changes AF, BC, DE, HL.
edit_rubout:
        call edit_left
        ret z
        call edit_address
        ld bc,1
        jp mem_close

; EDIT: empties the edit line and, except in INPUT, brings the current line into it,
; if there is memory for that. Changes AF, BC, DE, HL.
        SECTION edit_recall
edit_recall:
        call edit_clear
        bit FLAGX_INPUT,(iy+FLAGX-SYSVARS)
        jp nz,screen_shrink_lower
        ld hl,(E_PPC)
        call listing_find_near
        jp nc,screen_shrink_lower
        inc hl
        call mem_word_after
        push hl
        push bc
        call list_digits
_digit: push hl
        push bc
        ld a,(hl)
        call edit_insert
        pop bc
        pop hl
        inc hl
        djnz _digit
        pop bc
        dec bc                  ; the NEWLINE is there already
        call editor_room
        push bc
        call nc,editor_blank
        pop bc
        call editor_room
        pop de
        jp nc,edit_clear
        push de
        push bc
        call edit_at_cursor
        call mem_open
        inc hl
        ex de,hl
        pop bc
        pop hl
        call mem_copy
        jp syntax_strip
