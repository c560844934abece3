; The words of the reports, from 0 on.

        ENTRY report_texts, ENTRY_REPORT_TEXTS
report_texts:
        defb NAME_END
        SPELL "O", 'K'
        SPELL "NEXT without FO", 'R'
        SPELL "Variable not foun", 'd'
        SPELL "Subscript wron", 'g'
        SPELL "Out of memor", 'y'
        SPELL "Out of scree", 'n'
        SPELL "Number too bi", 'g'
        SPELL "RETURN without GOSU", 'B'
        SPELL "End of fil", 'e'
        SPELL "STOP statemen", 't'
        SPELL "Invalid argumen", 't'
        SPELL "Integer out of rang", 'e'
        SPELL "Nonsense in BASI", 'C'
        SPELL "BREAK - CONT repeat", 's'
        SPELL "Out of DAT", 'A'
        SPELL "Invalid file nam", 'e'
        SPELL "No room for lin", 'e'
        SPELL "STOP in INPU", 'T'
        SPELL "FOR without NEX", 'T'
        SPELL "Invalid I/O devic", 'e'
        if HAS_US_SPELLING
        SPELL "Invalid colo", 'r'
        else
        SPELL "Invalid colou", 'r'
        endif
        SPELL "BREAK into progra", 'm'
        SPELL "RAMTOP no goo", 'd'
        SPELL "Statement los", 't'
        SPELL "Invalid strea", 'm'
        SPELL "FN without DE", 'F'
        SPELL "Parameter erro", 'r'
        SPELL "Tape loading erro", 'r'
        if HAS_CARTRIDGES
        SPELL "Missing LRO", 'S'
        endif
