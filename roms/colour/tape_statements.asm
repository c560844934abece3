; SAVE, LOAD, VERIFY and MERGE. A file is a header block and then a data block.
;
; The statement's arguments become a header at IX, in the workspace. Headers from the tape
; go just above it, where emulators look to see which file is wanted. T_ADDR holds the token.

HEADER_TYPE     equ 0
HEADER_NAME     equ 1
HEADER_LENGTH   equ 11
HEADER_START    equ 13          ; an address, the line to run, or an array's name (high byte)
HEADER_PROGRAM  equ 15          ; a program's length without its variables
HEADER_SIZE     equ 17
NAME_LENGTH     equ 10
ANY_NAME        equ 0FFh

FILE_PROGRAM    equ 0
FILE_NUMBERS    equ 1
FILE_CHARACTERS equ 2
FILE_CODE       equ 3

HEADER_FLAG     equ 00h
DATA_FLAG       equ 0FFh
NO_START_LINE   equ 8000h
BLOCK_GAP       equ 50          ; frames between a header and its data

; Writes a register pair to a field of the header at IX, or reads it.
PUT_FIELD macro field, upper, lower
        ld (ix+field),lower
        ld (ix+field+1),upper
        endm

GET_FIELD macro field, upper, lower
        ld lower,(ix+field)
        ld upper,(ix+field+1)
        endm

; All four, from the name on. Reports 2, 4, C, D, F and R. Changes AF, BC, DE, HL, IX.
        SECTION file_statement
file_statement:
        call expr_string
        ld ix,0                 ; checking writes to the ROM: loaders take a key from MEMBOT
        TEST_RUNNING
        call nz,file_new_header
        call file_read_form
        call syntax_stop
        if HAS_128_BASIC
        call disc_file
        else
        call file_is_save
        endif
        jp nz,file_load

; Saves the header at IX and then the data at HL, once a key is pressed. Report D.
file_save:
        GET_FIELD HEADER_LENGTH, b, c
        push hl
        push bc
        ld de,file_start_tape
        call screen_prompt
        xor a
        ld de,HEADER_SIZE
        call tape_save
        ld b,BLOCK_GAP
_gap:   halt
        djnz _gap
        pop de
        pop ix
        ld a,DATA_FLAG
        jp tape_save

; Out: Z for SAVE, A = the statement's token.
file_is_save:
        ld a,(T_ADDR)
        cp TK_SAVE
        ret

; Makes room for two headers, and puts the stacked name in the first.
; Out: IX = it. Report F. Changes AF, BC, DE, HL.
        SECTION file_new_header
file_new_header:
        ld bc,2 * HEADER_SIZE
        rst RST_RESERVE
        push de
        pop ix
        ex de,hl
        ld e,0
        call mem_fill
        call calc_pop_string
        ld hl,-(NAME_LENGTH + 1)
        add hl,bc
        jr c,_odd
        ld a,b
        or c
        jr nz,_copy
        ld de,_any
        ld c,1
        jr _refuse
_odd:   ld bc,NAME_LENGTH
_refuse:
        call file_is_save
        jr nz,_copy
        rst RST_REPORT
        defb REPORT_NAME
_copy:  push ix
        pop hl
        ld b,NAME_LENGTH
_each:  inc hl
        ld (hl),CH_SPACE
        ld a,c
        or a
        jr z,_padded
        ld a,(de)
        ld (hl),a
        inc de
        dec c
_padded:
        djnz _each
        ret
_any:   defb ANY_NAME

; Reads what follows the name into the header at IX. Out: HL = where the data is; for an
; array that LOAD is to create, 0. Changes AF, BC, DE.
        SECTION file_read_form
file_read_form:
        ld a,(T_ADDR)
        cp TK_MERGE
        jr z,_no_line
        rst RST_CHAR
        cp TK_DATA
        jp z,file_read_array
        cp TK_CODE
        jr z,_code
        cp TK_SCREEN
        jr z,_screen
        cp TK_LINE
        jr nz,_no_line
        call file_is_save
        jr nz,_no_line
        call _number
        jr _program
_no_line:
        ld bc,NO_START_LINE
_program:
        PUT_FIELD HEADER_START, b, c
        ld de,(PROG)
        ld hl,(VARS)
        call mem_span
        PUT_FIELD HEADER_PROGRAM, b, c
        ld hl,(E_LINE)
        dec hl
        call mem_span
        jr _sized

_screen:
        rst RST_NEXT
        ld de,PIXELS
        ld bc,SCREEN_BYTES
        jr _bytes
_code:  rst RST_NEXT
        ld bc,0
        call text_is_end
        call nz,_this_number
        push bc
        cp CH_COMMA
        jr z,_length
        call file_is_save
        jp z,report_syntax
        ld bc,0
_length:
        call z,_number
        pop de
_bytes: ld (ix+HEADER_TYPE),FILE_CODE
        ld (ix+HEADER_PROGRAM+1),high NO_START_LINE
        PUT_FIELD HEADER_START, d, e
_sized: PUT_FIELD HEADER_LENGTH, b, c
        ex de,hl
        ret

_number:
        rst RST_NEXT
_this_number:
        push ix
        call expr_integer
        pop ix
        ret

; The same for DATA a() and DATA a$(). Report 2 if the array is needed and missing.
        SECTION file_read_array
file_read_array:
        rst RST_NEXT
        call var_find
        push af
        push hl
        ld a,c
        or 1 shl VAR_EXTENDED
        ld (ix+HEADER_START+1),a
        and 1 shl VAR_STRING
        cp 1                    ; carry for numbers
        ld a,FILE_CHARACTERS
        sbc a,0
        ld (ix+HEADER_TYPE),a
        bit VAR_SCALAR,c
        jp nz,report_syntax
        ld c,CH_OPEN
        call text_expect
        call text_expect_close
        pop hl
        pop af
        call syntax_stop
        ld a,(T_ADDR)
        jr c,_missing
        cp TK_LOAD
        ret z
        bit VAR_EXTENDED,(hl)
        jp z,report_syntax      ; a plain string
        call mem_word_after
        PUT_FIELD HEADER_LENGTH, b, c
        ret
_missing:
        ld hl,0
        cp TK_LOAD
        ret z
        jp report_variable

; A table of one message.
        SECTION file_start_tape
file_start_tape:
        defb 80h
        SPELL "Start tape, then press any key", '.'
