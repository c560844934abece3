; The firmware of the 128K ZX Spectrum, for both of its ROM sockets. It is 48 BASIC, with
; what the loaders of 128K programs expect of 128 BASIC.

HAS_PAGING      equ 1

BANKM           equ 5B5Ch       ; what PORT_PAGING was last given
PORT_PAGING     equ 7FFDh
PAGING_BASIC    equ 00010000b   ; the second ROM

        include "spectrum/parts.asm"

; PEEK 2899 tells the models apart, as does the address of this routine at 004B.
        FIXED model_mark, 0B53h
        defb 159
        FIXED vector_table, 386Eh
FRAME_SERVICE:
        jp keyboard_service
        defs FONT - $, 0FFh     ; vectors for mode 2 interrupts, as on the 48K

; POKE. A value for BANKM takes effect at once. Changes AF, BC, DE, HL.
        SECTION paging_poke
paging_poke:
        call stmt_poke
        ld hl,-BANKM
        add hl,bc
        ld a,h
        or l
        ret nz

; Pages as BANKM says. Changes AF, BC.
paging_follow:
        ld a,(BANKM)
        or PAGING_BASIC
        ld (BANKM),a
        ld bc,PORT_PAGING
        out (c),a
        ret

; A snapshot that was taken in the PAUSE of 128 BASIC comes back here, in the first ROM.
        FIXED paging_resume, 18F8h
        call paging_follow
        call interp_reset_stack
        jp interp_advance
