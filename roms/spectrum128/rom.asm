; The firmware of the 128K ZX Spectrum, for both of its ROM sockets.

IS_128          equ 1

        include "spectrum/parts.asm"
