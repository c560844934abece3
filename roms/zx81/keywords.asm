; The spellings of the keywords, and what each statement takes and does.

; Spells a word of up to six letters, with bit 7 set on the last.
SPELL   macro letter, c2, c3, c4, c5, c6
        if letter = '$'
        defb CH_DOLLAR + CH_INVERSE
        else
        if nul c2
        defb letter - 'A' + CH_A + CH_INVERSE
        else
        defb letter - 'A' + CH_A
        SPELL c2, c3, c4, c5, c6
        endif
        endif
        endm

; Tokens C0 to FF, then 40 to 42.
        SECTION keyword_names
keyword_names:
        defb CH_QUOTE, CH_QUOTE + CH_INVERSE
        SPELL 'A','T'
        SPELL 'T','A','B'
        defb CH_QUERY + CH_INVERSE
        SPELL 'C','O','D','E'
        SPELL 'V','A','L'
        SPELL 'L','E','N'
        SPELL 'S','I','N'
        SPELL 'C','O','S'
        SPELL 'T','A','N'
        SPELL 'A','S','N'
        SPELL 'A','C','S'
        SPELL 'A','T','N'
        SPELL 'L','N'
        SPELL 'E','X','P'
        SPELL 'I','N','T'
        SPELL 'S','Q','R'
        SPELL 'S','G','N'
        SPELL 'A','B','S'
        SPELL 'P','E','E','K'
        SPELL 'U','S','R'
        SPELL 'S','T','R','$'
        SPELL 'C','H','R','$'
        SPELL 'N','O','T'
        defb CH_TIMES, CH_TIMES + CH_INVERSE
        SPELL 'O','R'
        SPELL 'A','N','D'
        defb CH_LESS, CH_EQUALS + CH_INVERSE
        defb CH_GREATER, CH_EQUALS + CH_INVERSE
        defb CH_LESS, CH_GREATER + CH_INVERSE
        SPELL 'T','H','E','N'
        SPELL 'T','O'
        SPELL 'S','T','E','P'
        SPELL 'L','P','R','I','N','T'
        SPELL 'L','L','I','S','T'
        SPELL 'S','T','O','P'
        SPELL 'S','L','O','W'
        SPELL 'F','A','S','T'
        SPELL 'N','E','W'
        SPELL 'S','C','R','O','L','L'
        SPELL 'C','O','N','T'
        SPELL 'D','I','M'
        SPELL 'R','E','M'
        SPELL 'F','O','R'
        SPELL 'G','O','T','O'
        SPELL 'G','O','S','U','B'
        SPELL 'I','N','P','U','T'
        SPELL 'L','O','A','D'
        SPELL 'L','I','S','T'
        SPELL 'L','E','T'
        SPELL 'P','A','U','S','E'
        SPELL 'N','E','X','T'
        SPELL 'P','O','K','E'
        SPELL 'P','R','I','N','T'
        SPELL 'P','L','O','T'
        SPELL 'R','U','N'
        SPELL 'S','A','V','E'
        SPELL 'R','A','N','D'
        SPELL 'I','F'
        SPELL 'C','L','S'
        SPELL 'U','N','P','L','O','T'
        SPELL 'C','L','E','A','R'
        SPELL 'R','E','T','U','R','N'
        SPELL 'C','O','P','Y'
        SPELL 'R','N','D'
        SPELL 'I','N','K','E','Y','$'
        SPELL 'P','I'

; One entry for each token from TK_FIRST_STATEMENT on.
        SECTION keyword_statements
keyword_statements:
        STATEMENT form_own, stmt_lprint
        STATEMENT form_optional, stmt_llist
        STATEMENT form_bare, stmt_stop
        STATEMENT form_bare, stmt_slow
        STATEMENT form_bare, stmt_fast
        STATEMENT form_bare, stmt_new
        STATEMENT form_bare, stmt_scroll
        STATEMENT form_bare, stmt_cont
        STATEMENT form_own, stmt_dim
        STATEMENT form_own, stmt_rem
        STATEMENT form_own, stmt_for
        STATEMENT form_number, stmt_goto
        STATEMENT form_number, stmt_gosub
        STATEMENT form_own, stmt_input
        STATEMENT form_string, stmt_load
        STATEMENT form_optional, stmt_list
        STATEMENT form_own, stmt_let
        STATEMENT form_number, stmt_pause
        STATEMENT form_own, stmt_next
        STATEMENT form_pair, stmt_poke
        STATEMENT form_own, stmt_print
        STATEMENT form_pair, stmt_plot
        STATEMENT form_optional, stmt_run
        STATEMENT form_string, stmt_save
        STATEMENT form_optional, stmt_rand
        STATEMENT form_own, stmt_if
        STATEMENT form_bare, stmt_cls
        STATEMENT form_pair, stmt_unplot
        STATEMENT form_bare, stmt_clear
        STATEMENT form_bare, stmt_return
        STATEMENT form_bare, stmt_copy
