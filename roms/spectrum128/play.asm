; Plays the E stacked strings.
        ANNEX play_strings
play_strings:
        ld a,REPORT_SYNTAX
        jp annex_raise
