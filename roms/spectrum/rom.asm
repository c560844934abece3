; The firmware of the 48K ZX Spectrum.

HAS_PAGING      equ 0

        include "spectrum/parts.asm"

; PEEK 2899 tells the models apart, as does the address of this routine at 004B.
        FIXED model_mark, 0B53h
        defb 165
FRAME_SERVICE   equ ENTRY_KEYBOARD

; Programs point I here for mode 2 interrupts, so that the vector reads FFFF.
        FIXED vector_table, 386Eh
        defs FONT - $, 0FFh
