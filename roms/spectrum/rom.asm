; The firmware of the 48K ZX Spectrum.

IS_128          equ 0
IS_FIRST_ROM    equ 0

        include "spectrum/parts.asm"
