; Bytes that Spectrum programs rely on, beyond the entry points.

; Programs point I here for mode 2 interrupts, so that the vector reads FFFF.
        FIXED vector_table, 386Eh
        defs FONT - $, 0FFh
