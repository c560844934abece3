; Entry points that only TS2068 programs use.

; Channel K's input, for programs that show the edit line themselves.
        VECTOR keyboard_input, 0C15h

; Programs that were ported from the Spectrum still call its stream selection, to no effect.
        FIXED vector_ported, 1601h
        ret

; Called, this calls the routine at HL.
        FIXED vector_call, 1264h
        jp (hl)
