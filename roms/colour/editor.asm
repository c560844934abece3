; The editor's main loops: reports, commands and program lines, and replies to INPUT.

; Shows the report in ERR_NR, PPC and SUBPPC, then edits.
; In: SP = ERR_SP. Does not return.
        SECTION editor_main
editor_report:
        ei                      ; machine code may have left interrupts off
        halt
        res FLAGS2_EDITING,(iy+FLAGS2-SYSVARS)
        res TV_AUTO_LIST,(iy+TV_FLAG-SYSVARS)
        call printer_finish
        ld hl,OFFSET_K
        ld (STREAM_0),hl        ; it is the keyboard again
        call edit_open_lower
        if HAS_128_BASIC
        call extra_report
        else
        call report_print
        endif

; Edits, leaving what is on the lower screen until a key is pressed.
; In: SP = ERR_SP. Does not return.
editor_after_message:
        set TV_CLEAR_LOWER,(iy+TV_FLAG-SYSVARS)
        ld (iy+ERR_NR-SYSVARS),REPORT_OK

; Edits until a line is entered.
editor_edit:
        call editor_line

; Checks the edit line, and then stores or runs it.
editor_entered:
        call syntax_check_line
        jr c,editor_edit
        ld d,a
        ld a,b
        or c
        jr nz,_store
        ld a,d
        cp CH_NEWLINE
        jr nz,_run
        jr editor_list
_run:   bit FLAGS2_SCREEN_USED,(iy+FLAGS2-SYSVARS)
        call nz,screen_clear_all
        call input_end
        jp interp_command
_store: call prog_store

; Lists the program, and edits a new line.
editor_list:
        call edit_clear
        call listing_show
        jr editor_edit

; Clears the lower screen when the user has answered. What is on the upper screen has
; been read, and may scroll away unasked. Changes AF, BC, DE, HL.
input_end:
        ld a,SCREEN_ROWS + 1
        sub (iy+S_POSN+1-SYSVARS)
        ld (SCR_CT),a
        jp edit_open_lower

; Readies the lower screen for INPUT. Changes AF, BC, DE, HL.
        SECTION input_begin
input_begin:
        call edit_open_lower
        ld a,STREAM_KEYBOARD
        jp stream_select

; Edits a reply to INPUT in the workspace, through the current channel, until its syntax
; is right. A string's starts between quotes, except for INPUT LINE, which takes any text.
; Report C or H. Changes AF, BC, DE, HL.
        SECTION editor_input
editor_input:
        call edit_clear
        call edit_forget_drawing
        ld a,(FLAGX)
        and 0 + (1 shl FLAGX_NUMERIC) + (1 shl FLAGX_LINE)
        call z,edit_quotes
_edit:  call editor_line
        bit FLAGX_LINE,(iy+FLAGX-SYSVARS)
        jr nz,_echo
        call syntax_check_input
        jr nc,_echo
        bit FLAGS2_KEYBOARD,(iy+FLAGS2-SYSVARS)
        jr nz,_edit
        rst RST_REPORT
        defb REPORT_SYNTAX
_echo:  bit FLAGS2_KEYBOARD,(iy+FLAGS2-SYSVARS)
        ret z
        jp edit_echo

; Obeys keys up to a NEWLINE. Changes AF, BC, DE, HL.
        SECTION editor_line
editor_line:
        call edit_read_key
        call edit_obey
        jr nc,editor_line
        ret

; Calls the routine at HL. Out: carry if it raised a report, which is dropped.
; Changes A, HL and whatever the routine does.
        SECTION editor_try
editor_try:
        push hl
        ld hl,(ERR_SP)
        ex (sp),hl
        call _guarded
        ld (iy+ERR_NR-SYSVARS),REPORT_OK
        scf
_done:  pop hl
        ld (ERR_SP),hl
        ret
_guarded:
        ld (ERR_SP),sp          ; so a report returns from this call
        call interp_call_hl
        pop hl
        and a
        jr _done
