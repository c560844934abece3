; The routines that run from RAM, so that any bank can call them. README.md has their
; contracts. A bank is given as B = its number and C = its chunks, with 0 for those wanted.

; The dispatcher: calls a service by its number or, with bit 15 set, jumps to it.
        PAD_TO IMAGE + RAM_DISPATCH
        ld (_hl + SHIFT),hl
        pop hl
        ld (_back + SHIFT),hl
        pop hl
        push af
        push de
        ex de,hl
        ld hl,_services - 2 + SHIFT
_search:
        inc hl
        inc hl
        ld a,(hl)
        inc hl
        cp e
        jr z,_found
        inc a
        jr nz,_search
        ld a,REPORT_ARGUMENT
        jp _report + SHIFT
_found: ld a,(hl)
        inc hl
        ld h,(hl)
        ld l,a
        ld (_target + SHIFT),hl
        ld hl,BANK_HOME * 256
        ld a,e
        cp 0Ah                  ; the services below this are in the extension ROM
        jr nc,_banked
        ld hl,BANK_EXROM * 256 + 11111110b
_banked:
        ld (_bank + SHIFT),hl
        bit 7,d
        pop de
        jr z,_counts
        pop af
        jp _leave + SHIFT
_counts:
        pop af
        pop hl
        pop hl
        jp _enter + SHIFT

; What a call needs to remember while it has no free register.
_hl:    defw 0
_back:  defw 0
_bank:  defw 0
_target:
        defw 0

; Serves an interrupt for a bank that hides the home ROM. Keeps all registers.
        PAD_TO IMAGE + RAM_INTERRUPT
        push af
        in a,(PORT_CHUNKS)
        push af
        and 11111000b
        out (PORT_CHUNKS),a
        rst 38h
        pop af
        out (PORT_CHUNKS),a
        pop af
        ret

; Raises the report A, with the home bank everywhere.
        PAD_TO IMAGE + RAM_REPORT
_report:
        ld c,a
        xor a
        out (PORT_CHUNKS),a
        in a,(PORT_DISPLAY)
        and 0FFh - DISPLAY_EXROM
        out (PORT_DISPLAY),a
        ld a,c
        jp home_interp_raise

_services:
        include "ts2068/services.inc"
        defb 0FFh

; Out: A = the bit for the chunk that holds the address HL. Changes F.
        PAD_TO IMAGE + RAM_CHUNK
_chunk: push bc
        ld a,h
        ld b,80h
_halve: rlc b
        sub 20h
        jr nc,_halve
        ld a,b
        pop bc
        ret

; Out: A = the bank that is seen at the address HL. Changes F.
        PAD_TO IMAGE + RAM_BANK_NUMBER
        push bc
        call _chunk + SHIFT
        ld b,a
        in a,(PORT_CHUNKS)
        and b
        pop bc
        ld a,BANK_HOME
        ret z
        in a,(PORT_DISPLAY)
        rla
        sbc a,a
        and BANK_EXROM
        ret

; Pages in the bank BC. The dock gets exactly those chunks. Keeps all registers.
        PAD_TO IMAGE + RAM_ENABLE
_enable:
        push af
        ld a,b
        inc a
        jr z,_home
        in a,(PORT_DISPLAY)
        rla
        rlc b                   ; carry for the extension ROM
        rra
        rrc b
        out (PORT_DISPLAY),a
        ld a,0FFh
        jr nc,_add
        in a,(PORT_CHUNKS)
        cpl
_add:   and c
        cpl
        out (PORT_CHUNKS),a
        pop af
        ret
_home:  in a,(PORT_CHUNKS)
        and c
        out (PORT_CHUNKS),a
        rra
        jr c,_enabled
        in a,(PORT_DISPLAY)     ; the extension ROM has gone, so what is left is the dock's
        and 0FFh - DISPLAY_EXROM
        out (PORT_DISPLAY),a
_enabled:
        pop af
        ret

; Steps through _callers by A. Out: HL = the record that was current. Changes AF, BC.
_record:
        ld hl,_callers + SHIFT
        ld c,(hl)
        add a,c
        and CALLERS_SIZE - 2
        ld (hl),a
        ld b,0
        add hl,bc
        inc hl
        ret

; The callers that wait for another bank: an index, then eight records of a return address
; and both ports. It is a ring, so a call that ends in a report costs nothing.
        PAD_TO IMAGE + RAM_CALLERS
_callers:
        defs CALLERS_SIZE

; Jumps to the stacked address in the stacked bank.
        PAD_TO IMAGE + RAM_GOTO
_goto:  ld (_hl + SHIFT),hl
        pop hl
        call _unstack + SHIFT
        jp _leave + SHIFT

; Takes the bank and the address from under its own return address.
_unstack:
        pop hl
        ex (sp),hl
        ld (_bank + SHIFT),hl
        pop hl
        ex (sp),hl
        ld (_target + SHIFT),hl
        ret

; The same as a call. The two counts are dropped: parameters stay on the stack as they are.
        PAD_TO IMAGE + RAM_CALL
        ld (_hl + SHIFT),hl
        pop hl
        ld (_back + SHIFT),hl
        pop hl
        pop hl
        call _unstack + SHIFT
_enter: ld hl,_return + SHIFT
        push hl
        push af
        push bc
        ld a,4
        call _record + SHIFT
        ld bc,(_back + SHIFT)
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        in a,(PORT_DISPLAY)
        ld (hl),a
        inc hl
        in a,(PORT_CHUNKS)
        ld (hl),a
        pop bc
        pop af
_leave: push bc
        ld bc,(_bank + SHIFT)
        call _enable + SHIFT
        pop bc
        ld hl,(_target + SHIFT)
        push hl
        ld hl,(_hl + SHIFT)
        ret

        PAD_TO IMAGE + RAM_RETURN
_return:
        push hl
        push af
        push bc
        ld a,-4
        call _record + SHIFT
        xor a
        call _record + SHIFT
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
        call _restore + SHIFT
        ld h,b
        ld l,c
        pop bc
        pop af
        ex (sp),hl
        ret

; Puts back the paging that the two bytes at HL record, but not the video mode.
_restore:
        in a,(PORT_DISPLAY)
        xor (hl)
        and 0FFh - DISPLAY_EXROM
        xor (hl)
        out (PORT_DISPLAY),a
        inc hl
        ld a,(hl)
        out (PORT_CHUNKS),a
        ret

; Copies between banks. Keeps all registers.
        PAD_TO IMAGE + RAM_COPY
        push ix
        ld ix,4                 ; the direction, length, destination, source and banks
        add ix,sp
        push af
        push bc
        push de
        push hl
        ld a,i
        push af
        di
        in a,(PORT_CHUNKS)
        ld h,a
        in a,(PORT_DISPLAY)
        ld l,a
        ld (_bank + SHIFT),hl
        ld c,(ix+2)
        ld b,(ix+3)
        ld e,(ix+4)
        ld d,(ix+5)
        ld l,(ix+6)
        ld h,(ix+7)
_byte:  ld a,b
        or c
        jr z,_copied
        push bc
        ld b,(ix+9)
        call _reach + SHIFT
        ld a,(hl)
        push af
        ex de,hl
        ld b,(ix+8)
        call _reach + SHIFT
        pop af
        ld (hl),a
        ex de,hl
        pop bc
        dec bc
        inc hl
        inc de
        bit 7,(ix+0)
        jr z,_byte
        dec hl
        dec hl
        dec de
        dec de
        jr _byte
_copied:
        ld hl,_bank + SHIFT
        call _restore + SHIFT
        ld a,(ix-2)             ; the return address goes over the last parameter
        ld (ix+8),a
        ld a,(ix-1)
        ld (ix+9),a
        pop af
        jp po,_quiet + SHIFT
        ei
_quiet: pop hl
        pop de
        pop bc
        pop af
        pop ix
        rept 10
        inc sp
        endm
        ret

; Pages in the chunk of bank B that holds HL, and no other. Changes AF, C.
_reach: xor a
        out (PORT_CHUNKS),a
        inc b
        ret z
        dec b
        call _chunk + SHIFT
        cpl
        ld c,a
        jp _enable + SHIFT

        PAD_TO IMAGE + RAM_CODE_SIZE
