; The RAM disc's store, in the banks that BASIC does not use.
;
; The files lie end to end from the start of bank 1, each after a gap, so that their data is
; where the original puts it. Their tape headers make the catalogue, which grows down in bank 7.
; A place is D, HL: a value for PORT_PAGING and an address.

DISC_MEMORY     equ PAGING_BASIC        ; the bank that BASIC sees
DISC_FIRST_BANK equ PAGING_BASIC + 1
DISC_LAST_BANK  equ PAGING_BASIC + 7
BANK_START      equ 0C000h
CATALOGUE_TOP   equ 0FF00h
DISC_GAP        equ 9
TYPE_MARK       equ 0A8h        ; added to a type, so that other bytes end the catalogue

; The file in hand. Its header is at IX + HEADER_SIZE.
DISC_ENTRY      equ MEMBOT + 15 ; where that came from
DISC_ADDRESS    equ DISC_ENTRY + 2 ; the place of its data
DISC_BANK       equ DISC_ADDRESS + 2

; Takes the first file in hand. Out: carry if there is one; or else its entry and its
; place are those for a new file. Changes AF, BC, DE, HL and the other set.
        ANNEX disc_walk
disc_first:
        ld hl,CATALOGUE_TOP
        ld (DISC_ENTRY),hl
        ld hl,BANK_START
        ld d,DISC_FIRST_BANK
        jr disc_take

; The same for the next.
disc_next:
        call disc_data
        call disc_advance
disc_take:
        ld bc,DISC_GAP
        call disc_advance
        ld (DISC_ADDRESS),hl
        ld (DISC_BANK),de
        ld c,HEADER_SIZE
        call disc_field
        push hl
        call disc_lower_entry
        ld (DISC_ENTRY),hl
        call disc_read
        ld a,(ix+HEADER_SIZE+HEADER_TYPE)
        sub TYPE_MARK
        ld (ix+HEADER_SIZE+HEADER_TYPE),a
        cp FILE_CODE + 1
        ret

; Out: D, HL = the place of the data in hand, BC = its length.
        ANNEX disc_data
disc_data:
        GET_FIELD HEADER_SIZE + HEADER_LENGTH, b, c
disc_place:
        ld hl,(DISC_ADDRESS)
        ld de,(DISC_BANK)
        ret

; Out: D, HL = the place of the entry after the one in hand, BC = its size. Changes F.
        ANNEX disc_lower_entry
disc_lower_entry:
        ld hl,(DISC_ENTRY)
        ld bc,-HEADER_SIZE
        add hl,bc
        ld bc,HEADER_SIZE
        ld d,DISC_LAST_BANK
        ret

; Out: HL = IX + C, B = 0. Changes F.
        ANNEX disc_field
disc_field:
        push ix
        pop hl
        ld b,0
        add hl,bc
        ret

; Moves the place D, HL on by BC bytes. Changes AF, BC.
        ANNEX disc_advance
disc_advance:
        add hl,bc
        ret nc
        ld b,h
        ld c,l
        call disc_next_bank
        jr disc_advance

; Goes on to the next bank, if HL has just left one of the disc's. Changes AF.
disc_wrap:
        ld a,h
        or l
        ret nz
        ld a,d
        cp DISC_MEMORY
        ret z
disc_next_bank:
        ld hl,BANK_START
_skip:  inc d
        ld a,d
        cp PAGING_BASIC + 2
        jr z,_skip
        cp PAGING_BASIC + 5
        jr z,_skip
        ret

; Copies BC bytes to the place D, HL, from the address that the caller stacked before the call.
; That is unstacked. Changes AF, BC, DE, HL and the other set.
        ANNEX disc_copy
disc_write:
        push bc
        exx
        pop bc
        pop hl
        ex (sp),hl
        ld d,DISC_MEMORY
        jr disc_copy

; The same, from the place to that address.
disc_read:
        exx
        pop hl
        ex (sp),hl
        ld d,DISC_MEMORY
        exx

; Copies BC bytes from the place D, HL to the place D', HL', and moves both on. The stack may be
; paged out, so it goes in runs of E bytes, none of which crosses the end of a bank.
disc_copy:
        ld a,b
        or c
        ret z
        ld e,c
        exx
        ld a,h
        ld bc,PORT_PAGING
        exx
        inc a
        jr z,_single
        ld a,h
        inc a
        jr nz,_count
_single:
        ld e,1
_count: dec e                   ; 0 stands for 256
        ld a,c
        scf
        sbc a,e
        ld c,a
        jr nc,_run
        dec b
_run:   inc e
        push bc
        ld bc,PORT_PAGING
        di
_byte:  out (c),d
        ld a,(hl)
        inc hl
        exx
        out (c),d
        ld (hl),a
        inc hl
        exx
        dec e
        jp nz,_byte
        ld a,DISC_MEMORY
        out (c),a
        ei
        pop bc
        call disc_wrap
        exx
        call disc_wrap
        exx
        jr disc_copy
