; Finding a file on the tape, and putting each kind where it belongs.

; Loads, verifies or merges the file that the header at IX describes.
; In: HL = as file_read_form gives it. Reports 4, D and R. Changes AF, BC, DE, HL, IX.
        SECTION file_load
file_load:
        push hl
        call file_find

; The same, once its header is at IX + HEADER_SIZE, with that HL stacked.
file_load_found:
        pop hl
        GET_FIELD HEADER_SIZE + HEADER_LENGTH, b, c
        ld a,(ix+HEADER_TYPE)
        cp FILE_CODE
        jr z,_code
        ld e,a
        ld a,(T_ADDR)
        cp TK_VERIFY
        jr z,_verify
        cp TK_MERGE
        jp z,file_merge
        inc e
        dec e
        jp z,file_load_program

        ld a,h                  ; an array
        or l
        push bc
        ld a,(ix+HEADER_START+1)
        push af
        call nz,var_delete
        pop af
        pop bc
        call var_append_sized
        ex de,hl
        jr file_read_data

_verify:
        call file_compare_length
        jr z,file_read_data
        jr report_tape

_code:  ld a,h
        or l
        jr nz,_placed
        GET_FIELD HEADER_SIZE + HEADER_START, h, l
_placed:
        ld a,(ix+HEADER_LENGTH)
        or (ix+HEADER_LENGTH+1)
        call nz,file_compare_length
        jr c,report_tape

; Loads or verifies a data block of BC bytes at HL. A block may be loaded over the machine
; stack, so this is jumped to where it can be, leaving the stack as shallow as SAVE does.
file_read_data:
        if HAS_128_BASIC
        jp disc_read_data
        else
        push hl
        pop ix
        endif
file_read_to_ix:
        ld d,b
        ld e,c
        ld a,(T_ADDR)
        sub TK_VERIFY
        add a,0FFh              ; carry, unless verifying

; Loads a data block of DE bytes to IX; with carry clear, verifies it.
file_read_flagged_data:
        ld a,DATA_FLAG

; As tape_load, but a failure is report R.
file_read_block:
        call tape_load
        ret c
report_tape:
        rst RST_REPORT
        defb REPORT_TAPE

; Compares the length that is wanted with BC. Out: Z if equal, carry if less. Changes DE.
file_compare_length:
        ex de,hl
        GET_FIELD HEADER_LENGTH, h, l
        and a
        sbc hl,bc
        ex de,hl
        ret

; Reads headers, naming each on the screen, until one matches that at IX.
; Changes AF, BC, DE, HL.
        SECTION file_find
file_find:
        push ix
        ld de,HEADER_SIZE
        add ix,de
        xor a
        scf
        call tape_load
        pop ix
        jr nc,file_find
        ld a,STREAM_UPPER
        call stream_select
        ld (iy+SCR_CT-SYSVARS),3 ; nobody is there to answer "scroll?"
        ld a,(ix+HEADER_SIZE+HEADER_TYPE)
        cp FILE_CODE + 1
        jr nc,file_find
        ld de,file_kinds
        push af
        call print_message
        pop af
        xor (ix+HEADER_TYPE)
        ld c,a                  ; 0 as long as all is the same
        push ix
        ld b,NAME_LENGTH
        ld e,(ix+HEADER_NAME)
_letter:
        ld a,(ix+HEADER_SIZE+HEADER_NAME)
        rst RST_PRINT
        ld a,e
        inc a                   ; ANY_NAME
        jr z,_noted
        ld a,(ix+HEADER_SIZE+HEADER_NAME)
        xor (ix+HEADER_NAME)
_noted: or c
        ld c,a
        inc ix
        djnz _letter
        pop ix
        jr nz,file_find
        ld a,CH_NEWLINE
        rst RST_PRINT
        ret

; What LOAD calls each kind of file. Programs with loaders of their own print these too.
        ENTRY file_kinds, ENTRY_FILE_KINDS
file_kinds:
        defb 80h
        defb CH_NEWLINE
        SPELL "Program:", ' '
        defb CH_NEWLINE
        SPELL "Number array:", ' '
        defb CH_NEWLINE
        SPELL "Character array:", ' '
        defb CH_NEWLINE
        SPELL "Bytes:", ' '

; Replaces the program and variables with the BC bytes of the file.
        SECTION file_load_program
file_load_program:
        push bc
        call file_compare_length
        jr nc,_fits
        ld hl,0                 ; DE = the old length less the new
        call mem_span
        call mem_check
_fits:  pop bc
        GET_FIELD HEADER_SIZE + HEADER_PROGRAM, h, l
        push hl
        push bc
        GET_FIELD HEADER_SIZE + HEADER_START, b, c
        ld a,b
        cp PROGRAM_END
        jr c,_start
        bit 7,(iy+PPC+1-SYSVARS)
        jr nz,_replace          ; a direct command goes on
        ld bc,PROGRAM_END * 256 ; the line that was running is about to go
_start: xor a
        call flow_jump
_replace:
        ld de,(PROG)
        ld hl,(E_LINE)
        dec hl
        call mem_close_span
        pop bc
        push bc
        call mem_open
        ld (DATADD),hl
        inc hl
        pop bc
        ex de,hl
        pop hl
        add hl,de
        ld (VARS),hl
        ex de,hl
        jp file_read_data
