; The reports that 128 BASIC adds, whose codes are small letters.

; Prints the report. Changes AF, BC, DE, HL.
        ANNEX extra_report
extra_report:
        ld a,(ERR_NR)
        sub REPORT_FILE_TYPE
        cp REPORT_TIES + 1 - REPORT_FILE_TYPE
        jp nc,report_print
        push af
        add a,'b'
        rst RST_PRINT
        call print_space
        pop af
        ld de,extra_report_texts
        call print_message
        jp report_place

; Those that are never given are a space.
        ANNEX extra_report_texts
extra_report_texts:
        defb NAME_END
        SPELL "Wrong file typ", 'e'
        SPELL "CODE erro", 'r'
        SPELL "Too many bracket", 's'
        SPELL "File already exist", 's'
        defb CH_SPACE + NAME_END, CH_SPACE + NAME_END
        SPELL "File does not exis", 't'
        defb CH_SPACE + NAME_END, CH_SPACE + NAME_END
        SPELL "Invalid note nam", 'e'
        SPELL "Number too bi", 'g'
        SPELL "Note out of rang", 'e'
        SPELL "Out of rang", 'e'
        SPELL "Too many tied note", 's'
