; Power-on, NEW and the interrupts.

UDG_BYTES       equ UDG_COUNT * 8
RAM_END         equ 0FFFFh
SMALL_RAM_END   equ 7FFFh       ; of a 16K machine
USUAL_I         equ 3Fh
RASP_LENGTH     equ 64

; Power-on. Does not return.
        FIXED start_reset, RESET
start_reset:
        di
        xor a
        out (PORT_DISPLAY),a    ; a Timex may wake in any video mode
        jp start_measure

; Counts a frame and reads the keys. Changes nothing.
; A tape that holds a memory image may return here, with the registers stacked in this order.
        FIXED start_interrupt, INTERRUPT
        push af
        push hl
        push bc
        push de
        ld hl,FRAMES
        inc (hl)
        jr nz,_keys
        inc hl
        inc (hl)
        jr nz,_keys
        inc hl
        inc (hl)

; Multicolour engines tell a 48K from a 128K by the address in this call.
_keys:  PAD_TO FRAME_CALL
        call FRAME_SERVICE
        pop de
        pop bc
        pop hl
        pop af
        ei

; Programs call this to learn their own address from the stack.
        PAD_TO FRAME_RETURN
        ret

        FIXED start_nmi, NMI
        retn

; Finds the end of RAM, puts the user-defined graphics there, and goes on as NEW does.
        SECTION start_measure
start_measure:
        ld hl,RAM_END
        ld (hl),a
        cp (hl)
        jr z,_found
        ld h,high SMALL_RAM_END
_found: ld (P_RAMT),hl
        ex de,hl
        ld hl,FONT + ('A' - ' ') * 8 + UDG_BYTES - 1
        ld bc,UDG_BYTES
        lddr
        ld (RAMTOP),de
        inc de
        ld (UDG),de
        ld hl,RASP_LENGTH       ; PIP is 0
        ld (RASP),hl
        jp stmt_new

; NEW: wipes memory up to RAMTOP, and starts the editor. Does not return.
        ENTRY stmt_new, ENTRY_NEW
stmt_new:
        di
        ld a,7                  ; white
        out (PORT_ULA),a
        if HAS_PAGING
        ld a,PAGING_BASIC       ; a 48K ignores it
        ld bc,PORT_PAGING
        out (c),a
        endif
        ld a,USUAL_I
        ld i,a
        ld sp,_spans            ; no RAM is safe for a stack, so SP reads the table
        ld de,RAM_START
_span:  pop hl
        ld a,h
        or a
        jr nz,_wipe
        ld hl,(RAMTOP)
_wipe:  sbc hl,de
        ld b,h
        ld c,l
        ld h,d
        ld l,e
        inc de
        ld (hl),0
        ldir
        pop de
        or a
        jr nz,_span
        ld sp,hl
        jp start_basic

; The bytes either side of the variables that outlive NEW. The last span ends at RAMTOP.
_spans: defw RASP - 1, RASP + 2
        defw UDG - 1, UDG + 2
        defw RAMTOP - 1, P_RAMT + 2
        defw 0

; Sets up BASIC in wiped memory. In: SP = RAMTOP. Does not return.
        SECTION start_basic
start_basic:
        if HAS_FIXED_STACK
        ld sp,MACHINE_STACK
        ld (MSTBOT),sp
        else
        inc sp
        endif
        ld hl,GOSUB_END * 256
        push hl
        im 1

; The same, once the end of the GO SUB stack is marked.
start_with_stack:
        ld hl,interp_report
        push hl
        ld (ERR_SP),sp
        ld iy,SYSVARS

        ld hl,stream_defaults
        ld de,STRMS
        ld bc,STREAM_DEFAULTS_SIZE
        ldir
        ld hl,channel_defaults
        ld de,CHANNELS
        ld (CHANS),de
        ld c,CHANNEL_DEFAULTS_SIZE
        ldir
        ld hl,FIRST_PROG
        ld (PROG),hl
        ld (VARS),hl
        ld (hl),VARS_END
        dec hl
        ld (DATADD),hl
        inc hl
        inc hl
        ld (E_LINE),hl
        call mem_clear_edit

        ld hl,FONT - ' ' * 8
        ld (CHARS),hl
        ld hl,REPEAT_PERIOD * 256 + REPEAT_DELAY
        ld (REPDEL),hl
        ld a,KEY_ABSENT
        ld (KSTATE),a
        ld (KSTATE + KEY_SLOT_SIZE),a
        ld (OWNER),a            ; OWNER_OURS
        ld a,00111000b          ; black on white
        ld (ATTR_P),a
        ld (BORDCR),a
        ld (iy+NSPPC-SYSVARS),NO_JUMP
        set FLAG_RUNNING,(iy+FLAGS-SYSVARS)
        ld (iy+DF_SZ-SYSVARS),LOWER_ROWS
        if HAS_FIXED_STACK
        call start_extras
        endif
        ei
        call printer_clear
        if HAS_PAGING
        call paging_follow
        endif
        call screen_clear_all
        call edit_open_lower
        ld de,_greeting
        xor a
        call print_message
        if HAS_CARTRIDGES
        call cartridge_start
        endif
        jp editor_after_message
_greeting:
        defb 80h, CH_COPYRIGHT, " The zxtower author", 's' + 80h
