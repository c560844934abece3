; The second ROM of the 128K ZX Spectrum, in which BASIC runs.

IS_128          equ 1
IS_FIRST_ROM    equ 0

        include "spectrum128/annex.inc"
        include "spectrum/parts.asm"
        include "spectrum128/annex.asm"
        include "spectrum128/keywords.asm"
        include "spectrum128/disc.asm"
        include "spectrum128/disc_statements.asm"
        include "spectrum128/reports.asm"
