; Power-on and NEW.

        FIXED start_reset, 0000h
        out (PORT_NMI_OFF),a
        jp start_measure

; Finds the top of RAM and starts BASIC below it. Does not return.
; Each page is marked from the top down, so where a small RAM repeats, its echoes
; hold the marks of the real pages.
        SECTION start_measure
start_measure:
        ld hl,RAM_LIMIT
_mark:  dec h
        ld (hl),h
        bit 6,h                 ; set from 4000 to 7FFF
        jr nz,_mark
_check: inc h
        ld a,(hl)
        cp h
        jr nz,_found
        bit 6,h
        jr nz,_check
_found: jp start_basic

; NEW: wipes all memory below RAMTOP. Does not return.
        FIXED start_new, 03C3h
stmt_new:
        call display_fast
        ld hl,(RAMTOP)

; The same, for the RAMTOP in HL.
start_basic:
        ld sp,hl
        ld de,-(SYSVARS + 1)
        add hl,de
        ld b,h
        ld c,l
        ld hl,SYSVARS
        ld de,SYSVARS + 1
        ld (hl),0
        ldir
        ld (RAMTOP),sp
        ld hl,GOSUB_END * 256
        push hl
        ld hl,interp_next
        push hl
        ld (ERR_SP),sp
        ld iy,SYSVARS
        ld a,high FONT
        ld i,a
        im 1
        jp start_screen

; Lays out an empty program and screen in wiped memory, and starts the editor in SLOW.
        SECTION start_screen
start_screen:
        ld hl,PROGRAM
        ld (D_FILE),hl
        ld de,1
        call screen_is_small
        jr c,_rows
        ld e,SCREEN_COLUMNS + 1
_rows:  ld b,SCREEN_ROWS
_row:   ld (hl),CH_NEWLINE
        add hl,de
        djnz _row
        ld (hl),CH_NEWLINE
        inc hl
        ld (VARS),hl
        call vars_clear
        call printer_clear
        ld hl,0FFFFh
        ld (FRAMES),hl
        ld (LAST_K),hl
        call stmt_slow
        jp editor_start
