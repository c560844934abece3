; SAVE, LOAD, VERIFY, MERGE, ERASE and CAT, when a ! follows them. The first four are the tape's
; own routines, which come here for the file. Each changes AF, BC, DE, HL, IX and the other set.

DISC_SIGN       equ '!'
DISC_CHOICE     equ OWNER       ; DISC_SIGN while one of those four is using the disc
FOUND_NAME      equ HEADER_SIZE + HEADER_NAME
LEAST_NAME      equ 2 * HEADER_SIZE

        ANNEX disc_or_tape
disc_or_tape:
        ld (DISC_CHOICE),a
        cp DISC_SIGN
        call z,disc_pass_sign
        jp file_statement

; Steps over the !, and pages bank 0 in. Report C in 48 BASIC.
disc_pass_sign:
        call extra_expect_128
        ld a,DISC_MEMORY
        ld (BANKM),a
        call paging_follow
        jp RST_NEXT

; Takes over from the statement that calls it, once the header at IX and the address HL
; are known. For the tape, it is file_is_save. Reports 4, b, c, e and h.
        ANNEX disc_file
disc_file:
        ld a,(DISC_CHOICE)
        cp DISC_SIGN
        jp nz,file_is_save
        ex (sp),hl
        call file_is_save
        jp z,disc_save
        call disc_expect_file
        ld a,(ix+HEADER_SIZE+HEADER_TYPE)
        cp (ix+HEADER_TYPE)
        jr z,_typed
        rst RST_REPORT
        defb REPORT_FILE_TYPE
_typed: cp FILE_CODE
        jr nz,_load
        call disc_data
        ld a,(ix+HEADER_LENGTH)
        or (ix+HEADER_LENGTH+1)
        call nz,file_compare_length
        jr c,_long
_load:  jp file_load_found
_long:  rst RST_REPORT
        defb REPORT_CODE

; Stands for file_read_data. As on the original, VERIFY loads.
        ANNEX disc_read_data
disc_read_data:
        push hl
        ld hl,DISC_CHOICE
        ld a,(hl)
        ld (hl),OWNER_OURS
        cp DISC_SIGN
        jr z,_disc
        pop ix
        jp file_read_to_ix
_disc:  call disc_place
        call disc_read
        ret

; Adds the file of the header at IX, whose data's address is on the stack.
        ANNEX disc_save
disc_save:
        ld (iy+DISC_CHOICE-SYSVARS),OWNER_OURS
        call disc_find
        jr nc,_new
        rst RST_REPORT
        defb REPORT_EXISTS
_new:   call _data
        call disc_advance
        ld a,DISC_LAST_BANK
        cp d
        jr c,_full
        jr z,_top
        ld hl,BANK_START
_top:   push hl
        call disc_lower_entry
        pop de
        and a
        sbc hl,de
_full:  jp c,report_memory
        call _data
        call disc_write
        push ix                 ; with no mark yet, its type ends the catalogue
        call disc_lower_entry
        call disc_write
        ld a,(ix+HEADER_TYPE)
        add a,TYPE_MARK
        ld (ix+HEADER_TYPE),a
        push ix
        call disc_lower_entry
        add hl,bc
        call disc_write
        ret
_data:  GET_FIELD HEADER_LENGTH, b, c
        jp disc_place

; As disc_find, but gives report h if there is no such file.
        ANNEX disc_find
disc_expect_file:
        call disc_find
        ret c
        rst RST_REPORT
        defb REPORT_NO_FILE

; Takes in hand the file that the header at IX names. Out: as for disc_first.
disc_find:
        call disc_first
_each:  ret nc
        ld c,HEADER_NAME
        call disc_compare
        scf
        ret z
        call disc_next
        jr _each

; Compares the name at IX + C with the one in hand. Out: Z if equal, carry if it comes before.
disc_compare:
        call disc_field
        ex de,hl
        ld c,FOUND_NAME
        call disc_field
        ld b,NAME_LENGTH
_letter:
        ld a,(de)
        cp (hl)
        ret nz
        inc de
        inc hl
        djnz _letter
        ret

; ERASE: the later files, and their entries, close up.
        ANNEX disc_erase
disc_erase:
        cp DISC_SIGN
        jr z,_disc
        call expr_string
        jp read_drive_end
_disc:  call disc_pass_sign
        call expr_string
        call syntax_stop
        call file_new_header
        call disc_expect_file
        call disc_place
_each:  push de
        push hl
        call disc_next
        push af
        call disc_lower_entry
        add hl,bc
        add hl,bc
        exx
        call disc_lower_entry
        add hl,bc
        call disc_copy
        pop af
        pop hl
        pop de
        ret nc
        exx
        call disc_data
        call disc_copy
        exx
        ld bc,DISC_GAP
        call disc_advance
        jr _each

; CAT: each pass finds the least name after the one last printed, which is in the header at IX.
        ANNEX disc_cat
disc_cat:
        cp DISC_SIGN
        jp nz,read_drive_end
        call disc_pass_sign
        call syntax_stop
        ld a,STREAM_SCREEN
        call stream_select
        ld bc,LEAST_NAME + NAME_LENGTH
        rst RST_RESERVE
        push de
        pop ix
        ld (ix+HEADER_NAME),0
_pass:  ld (ix+LEAST_NAME),ANY_NAME
        call disc_first
_each:  jr nc,_print
        ld c,HEADER_NAME
        call disc_compare
        jr nc,_next
        ld c,LEAST_NAME
        call disc_compare
        ld bc,FOUND_NAME * 256 + LEAST_NAME
        call nc,_keep
_next:  call disc_next
        jr _each
_print: ld a,(ix+LEAST_NAME)
        inc a                   ; still ANY_NAME
        ret z
        ld bc,LEAST_NAME * 256 + HEADER_NAME
        call _keep
        push ix
        call print_string
        ld a,CH_NEWLINE
        rst RST_PRINT
        pop ix
        jr _pass

; Copies the name at IX + B to IX + C. Out: DE, BC = it.
_keep:  ld a,b
        call disc_field
        push hl
        ex de,hl
        ld c,a
        call disc_field
        ld c,NAME_LENGTH
        push bc
        ldir
        pop bc
        pop de
        ret
