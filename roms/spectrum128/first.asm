; The first ROM of the 128K ZX Spectrum: 48 BASIC again, with the music of PLAY in its annex.

IS_128          equ 1
IS_FIRST_ROM    equ 1

        include "spectrum128/annex.inc"
        include "spectrum/parts.asm"
        include "spectrum128/annex.asm"
        include "spectrum128/play.inc"
        include "spectrum128/play.asm"
        include "spectrum128/play_chip.asm"
        include "spectrum128/play_text.asm"
        include "spectrum128/play_notes.asm"
        include "spectrum128/play_commands.asm"
